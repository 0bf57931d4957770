// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_TestIndirectStores_##name

static jobject global_reference;
static jweak weak_reference;

NATIVE(void, setField)(JNIEnv* env, jclass test, jobject holder, jobject value) {
  jfieldID field = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, holder), "field", "Ljava/lang/Object;");
  (*env)->SetObjectField(env, holder, field, value);
}

NATIVE(void, setStaticField)(JNIEnv* env, jclass test, jobject holder, jobject value) {
  jclass type = (*env)->GetObjectClass(env, holder);
  jfieldID field = (*env)->GetStaticFieldID(env, type, "staticField", "Ljava/lang/Object;");
  (*env)->SetStaticObjectField(env, type, field, value);
}

NATIVE(void, setElement)(JNIEnv* env, jclass test, jobjectArray array, jint index, jobject value) {
  (*env)->SetObjectArrayElement(env, array, index, value);
}

NATIVE(jobjectArray, newArrayOf)(JNIEnv* env, jclass test, jobject value) {
  return (*env)->NewObjectArray(env, 3, (*env)->GetObjectClass(env, value), value);
}

NATIVE(void, setGlobal)(JNIEnv* env, jclass test, jobject value) {
  (*env)->DeleteGlobalRef(env, global_reference);
  global_reference = (*env)->NewGlobalRef(env, value);
}

NATIVE(jobject, getGlobal)(JNIEnv* env, jclass test) {
  return (*env)->NewLocalRef(env, global_reference);
}

NATIVE(void, setWeak)(JNIEnv* env, jclass test, jobject value) {
  (*env)->DeleteWeakGlobalRef(env, weak_reference);
  weak_reference = (*env)->NewWeakGlobalRef(env, value);
}

NATIVE(jobject, getWeak)(JNIEnv* env, jclass test) {
  return (*env)->NewLocalRef(env, weak_reference);
}
