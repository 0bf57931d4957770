// SPDX-License-Identifier: GPL-2.0-only

#include <jmm.h>
#include <jni.h>

extern void* JVM_GetManagement(jint version);

JNIEXPORT jstring JNICALL Java_numagen_testlib_Jcmd_run(JNIEnv* env, jclass type, jstring command) {
  const JmmInterface* management = JVM_GetManagement(JMM_VERSION);
  return management->ExecuteDiagnosticCommand(env, command);
}
