// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>

JNIEXPORT void JNICALL Java_TestStringDeduplication_whileHeld(JNIEnv* env, jclass test, jstring string,
                                                              jobject action) {
  jclass callable = (*env)->FindClass(env, "java/util/concurrent/Callable");
  jmethodID call = (*env)->GetMethodID(env, callable, "call", "()Ljava/lang/Object;");

  const jchar* chars = (*env)->GetStringCritical(env, string, NULL);
  (*env)->CallObjectMethod(env, action, call);
  (*env)->ReleaseStringCritical(env, string, chars);
}
