// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>
#include <sys/prctl.h>
#include <unistd.h>

// Where the kernel has Yama, jhsdb, a sibling, may attach only by invitation. Elsewhere the call has no effect.
JNIEXPORT void JNICALL Java_TestJhsdb_00024Target_allowDebuggersOfParent(JNIEnv* env, jclass target) {
  prctl(PR_SET_PTRACER, getppid(), 0, 0, 0);
}
