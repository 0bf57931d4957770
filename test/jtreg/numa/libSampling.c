// SPDX-License-Identifier: GPL-2.0-only

#include <jni.h>
#include <pthread.h>
#include <signal.h>

// Together the stacks are far more than the C library keeps for reuse, so it unmaps them.
enum { THREADS = 8, STACK_BYTES = 64 << 20 };

static void* attach(void* argument) {
  JavaVM* const vm = argument;
  void* env = NULL;
  return (*vm)->AttachCurrentThreadAsDaemon(vm, &env, NULL) == JNI_OK ? argument : NULL;
}

// Returns how many threads have attached, and ended without detaching.
JNIEXPORT jint JNICALL Java_TestSampling_leaveStrayThreads(JNIEnv* env, jclass class) {
  JavaVM* vm = NULL;
  (*env)->GetJavaVM(env, &vm);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  jint strays = 0;
  for (int i = 0; i < THREADS; i++) {
    pthread_t thread;
    void* result = NULL;
    if (pthread_create(&thread, &attributes, attach, vm) == 0 && pthread_join(thread, &result) == 0 && result != NULL) {
      strays++;
    }
  }
  pthread_attr_destroy(&attributes);
  return strays;
}

static void ignore(int signal) {}

JNIEXPORT void JNICALL Java_TestSampling_takeSignal(JNIEnv* env, jclass class) {
  const struct sigaction action = {.sa_handler = ignore, .sa_flags = SA_RESTART};
  sigaction(SIGURG, &action, NULL);
}
