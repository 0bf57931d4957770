// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>

JNIEXPORT jlong JNICALL Java_WeakHolders_newWeakGlobal(JNIEnv* env, jclass self, jobject object) {
  return (jlong)(*env)->NewWeakGlobalRef(env, object);
}

JNIEXPORT jobject JNICALL Java_WeakHolders_readWeakGlobal(JNIEnv* env, jclass self, jlong handle) {
  return (*env)->NewLocalRef(env, (jweak)handle);
}
