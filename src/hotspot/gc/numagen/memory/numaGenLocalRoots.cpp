// SPDX-License-Identifier: GPL-2.0-only

#include "compiler/oopMap.hpp"
#include "gc/numagen/memory/numaGenLocalRoots.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/frame.inline.hpp"
#include "runtime/handles.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/safepoint.hpp"
#include "runtime/stackFrameStream.inline.hpp"

size_t NumaGenLocalRoots::oops_do(JavaThread* thread, OopClosure* closure) {
  assert(SafepointSynchronize::is_at_safepoint() || thread->is_handshake_safe_for(Thread::current()),
         "the roots must hold still");
  ResourceMark rm;

  // Compiled code is skipped throughout: its constants are public.
  thread->oops_do_no_frames(closure, nullptr);
  if (!thread->has_last_Java_frame()) {
    return 0;
  }

  // Thread::oops_do would leave derived pointers to the global table, which only a pause can use.
  size_t frames = 0;
  for (StackFrameStream stream(thread, true /* update */, false /* process_frames */); !stream.is_done();
       stream.next()) {
    stream.current()->oops_do(closure, nullptr, stream.register_map(), DerivedPointerIterationMode::_directly);
    frames++;
  }
  return frames;
}
