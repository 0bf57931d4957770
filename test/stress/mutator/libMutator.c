// SPDX-License-Identifier: GPL-2.0-only

#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_numagen_mutator_Agent_##name
#define REQUIRE(call) require(#call, call)

static jvmtiEnv* jvmti;

static void require(const char* call, jvmtiError error) {
  if (error != JVMTI_ERROR_NONE) {
    fprintf(stderr, "%s failed with JVMTI error %d\n", call, error);
    abort();
  }
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* reserved) {
  if ((*vm)->GetEnv(vm, (void**)&jvmti, JVMTI_VERSION) != JNI_OK) {
    return JNI_ERR;
  }
  const jvmtiCapabilities capabilities = {.can_redefine_classes = 1, .can_tag_objects = 1};
  REQUIRE((*jvmti)->AddCapabilities(jvmti, &capabilities));
  return JNI_OK;
}

NATIVE(jlong, newWeakGlobal)(JNIEnv* env, jclass self, jobject object) {
  return (jlong)(*env)->NewWeakGlobalRef(env, object);
}

NATIVE(jobject, readWeakGlobal)(JNIEnv* env, jclass self, jlong handle) {
  return (*env)->NewLocalRef(env, (jweak)handle);
}

NATIVE(void, deleteWeakGlobal)(JNIEnv* env, jclass self, jlong handle) {
  (*env)->DeleteWeakGlobalRef(env, (jweak)handle);
}

NATIVE(jlong, tagIfUntagged)(JNIEnv* env, jclass self, jobject object, jlong new_tag) {
  jlong tag;
  REQUIRE((*jvmti)->GetTag(jvmti, object, &tag));
  if (tag != 0) {
    return tag;
  }
  REQUIRE((*jvmti)->SetTag(jvmti, object, new_tag));
  return new_tag;
}

NATIVE(jobject, findTagged)(JNIEnv* env, jclass self, jlong tag) {
  jint count;
  jobject* objects;
  REQUIRE((*jvmti)->GetObjectsWithTags(jvmti, 1, &tag, &count, &objects, NULL));
  if (count > 1) {
    (*env)->FatalError(env, "several objects have one tag");
  }
  jobject object = count == 1 ? objects[0] : NULL;
  REQUIRE((*jvmti)->Deallocate(jvmti, (unsigned char*)objects));
  return object;
}

NATIVE(void, setStaticField)(JNIEnv* env, jclass self, jobject field, jclass type, jobject value) {
  (*env)->SetStaticObjectField(env, type, (*env)->FromReflectedField(env, field), value);
}

NATIVE(void, redefine)(JNIEnv* env, jclass self, jclass type, jbyteArray class_file) {
  jbyte* bytes = (*env)->GetByteArrayElements(env, class_file, NULL);
  const jvmtiClassDefinition definition = {type, (*env)->GetArrayLength(env, class_file), (unsigned char*)bytes};
  REQUIRE((*jvmti)->RedefineClasses(jvmti, 1, &definition));
  (*env)->ReleaseByteArrayElements(env, class_file, bytes, JNI_ABORT);
}

NATIVE(void, forceFullPause)(JNIEnv* env, jclass self) {
  REQUIRE((*jvmti)->ForceGarbageCollection(jvmti));
}
