// SPDX-License-Identifier: GPL-2.0-only

#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_numagen_testlib_Jvmti_##name
#define CALL(function, ...) check(#function, (*jvmti)->function(jvmti, __VA_ARGS__))

static jvmtiEnv* jvmti;
static _Atomic jlong allocation_samples;
static _Thread_local jclass awaited_type;
static _Thread_local jobject awaiting_action;

static void check(const char* function, jvmtiError error) {
  if (error != JVMTI_ERROR_NONE) {
    fprintf(stderr, "%s failed with JVMTI error %d\n", function, error);
    abort();
  }
}

static void JNICALL on_sample(jvmtiEnv* agent, JNIEnv* env, jthread thread, jobject object, jclass type, jlong size) {
  allocation_samples++;
  if (awaited_type != NULL && (*env)->IsSameObject(env, type, awaited_type)) {
    awaited_type = NULL;
    jmethodID run = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, awaiting_action), "run", "()V");
    (*env)->CallVoidMethod(env, awaiting_action, run);
  }
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* reserved) {
  if ((*vm)->GetEnv(vm, (void**)&jvmti, JVMTI_VERSION) != JNI_OK) {
    return JNI_ERR;
  }
  const jvmtiCapabilities capabilities = {
      .can_access_local_variables = 1,
      .can_force_early_return = 1,
      .can_generate_sampled_object_alloc_events = 1,
      .can_get_owned_monitor_info = 1,
      .can_signal_thread = 1,
      .can_suspend = 1,
      .can_tag_objects = 1,
  };
  const jvmtiEventCallbacks callbacks = {.SampledObjectAlloc = on_sample};
  CALL(AddCapabilities, &capabilities);
  CALL(SetEventCallbacks, &callbacks, sizeof callbacks);
  return JNI_OK;
}

NATIVE(void, suspend)(JNIEnv* env, jclass self, jthread thread) {
  CALL(SuspendThread, thread);
}

NATIVE(void, resume)(JNIEnv* env, jclass self, jthread thread) {
  CALL(ResumeThread, thread);
}

NATIVE(jobject, getLocal)(JNIEnv* env, jclass self, jthread thread, jint depth, jint slot) {
  jobject value;
  CALL(GetLocalObject, thread, depth, slot, &value);
  return value;
}

NATIVE(void, setLocal)(JNIEnv* env, jclass self, jthread thread, jint depth, jint slot, jobject value) {
  CALL(SetLocalObject, thread, depth, slot, value);
}

NATIVE(void, forceEarlyReturn)(JNIEnv* env, jclass self, jthread thread, jobject value) {
  CALL(ForceEarlyReturnObject, thread, value);
}

NATIVE(void, stopThread)(JNIEnv* env, jclass self, jthread thread, jobject exception) {
  CALL(StopThread, thread, exception);
}

NATIVE(jobject, ownedMonitor)(JNIEnv* env, jclass self, jthread thread) {
  jint count;
  jobject* monitors;
  CALL(GetOwnedMonitorInfo, thread, &count, &monitors);
  jobject monitor = count == 1 ? monitors[0] : NULL;
  CALL(Deallocate, (unsigned char*)monitors);
  return monitor;
}

NATIVE(void, setTag)(JNIEnv* env, jclass self, jobject object, jlong tag) {
  CALL(SetTag, object, tag);
}

NATIVE(jobjectArray, objectsWithTag)(JNIEnv* env, jclass self, jlong tag) {
  jint count;
  jobject* objects;
  CALL(GetObjectsWithTags, 1, &tag, &count, &objects, NULL);
  jobjectArray array = (*env)->NewObjectArray(env, count, (*env)->FindClass(env, "java/lang/Object"), NULL);
  for (jint i = 0; array != NULL && i < count; i++) {
    (*env)->SetObjectArrayElement(env, array, i, objects[i]);
  }
  CALL(Deallocate, (unsigned char*)objects);
  return array;
}

static jint JNICALL tag_object(jlong class_tag, jlong size, jlong* tag, jint length, void* new_tag) {
  *tag = *(jlong*)new_tag;
  return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL tag_referee(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong class_tag,
                                jlong referrer_class_tag, jlong size, jlong* tag, jlong* referrer_tag, jint length,
                                void* new_tag) {
  return tag_object(class_tag, size, tag, length, new_tag);
}

NATIVE(void, tagInstances)(JNIEnv* env, jclass self, jclass type, jlong tag) {
  const jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = tag_object};
  CALL(IterateThroughHeap, 0, type, &callbacks, &tag);
}

NATIVE(void, tagReachableInstances)(JNIEnv* env, jclass self, jclass type, jlong tag) {
  const jvmtiHeapCallbacks callbacks = {.heap_reference_callback = tag_referee};
  CALL(FollowReferences, 0, type, NULL, &callbacks, &tag);
}

NATIVE(void, startSampling)(JNIEnv* env, jclass self, jint interval) {
  CALL(SetHeapSamplingInterval, interval);
  CALL(SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, NULL);
}

NATIVE(void, atNextSampleOf)(JNIEnv* env, jclass self, jclass type, jobject action) {
  awaited_type = (*env)->NewGlobalRef(env, type);
  awaiting_action = (*env)->NewGlobalRef(env, action);
}

NATIVE(void, stopSampling)(JNIEnv* env, jclass self) {
  CALL(SetEventNotificationMode, JVMTI_DISABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, NULL);
}

NATIVE(jlong, allocationSamples)(JNIEnv* env, jclass self) {
  return allocation_samples;
}
