// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>

JNIEXPORT void JNICALL Java_TestJniCritical_incrementWhilePinned(JNIEnv* env, jclass test, jintArray array,
                                                                 jobject action) {
  jsize length = (*env)->GetArrayLength(env, array);
  jmethodID run = (*env)->GetMethodID(env, (*env)->FindClass(env, "java/lang/Runnable"), "run", "()V");

  jint* elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  (*env)->CallVoidMethod(env, action, run);
  for (jsize i = 0; i < length; i++) {
    elements[i]++;
  }
  (*env)->ReleasePrimitiveArrayCritical(env, array, elements, 0);
}
