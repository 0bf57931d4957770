// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>

JNIEXPORT jlong JNICALL Java_TestTimelyReferences_newWeakGlobal(JNIEnv* env, jclass test, jobject object) {
  return (jlong)(*env)->NewWeakGlobalRef(env, object);
}

JNIEXPORT jboolean JNICALL Java_TestTimelyReferences_isCleared(JNIEnv* env, jclass test, jlong handle) {
  return (*env)->IsSameObject(env, (jweak)handle, NULL);
}
