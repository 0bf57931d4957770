// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/vmSymbols.hpp"
#include "gc/numagen/profile/numaGenEscapeProfiler.hpp"
#include "gc/numagen/service/numaGenCommands.hpp"
#include "gc/numagen/service/numaGenEscapeReport.hpp"
#include "gc/numagen/service/numaGenStatus.hpp"
#include "services/diagnosticArgument.hpp"
#include "services/diagnosticFramework.hpp"
#include "utilities/exceptions.hpp"

// An option that is given without a value is null.
static bool has_value(const DCmdArgument<char*>& argument, const char* value) {
  return argument.value() != nullptr && strcmp(argument.value(), value) == 0;
}

class NumaGenStatusCommand : public DCmdWithParser {
  DCmdArgument<char*> _format{"-format", R"(Output format ("text" or "json"))", "STRING", false, "text"};

public:
  NumaGenStatusCommand(outputStream* output, bool heap) : DCmdWithParser(output, heap) {
    _dcmdparser.add_dcmd_option(&_format);
  }

  static int num_arguments() { return 1; }
  static const char* name() { return "GC.numagen"; }
  static const char* description() { return "Describe NumaGen's nodes, and each thread's local heap."; }
  static const char* impact() { return "Low: One short safepoint"; }

  void execute(DCmdSource source, TRAPS) override {
    if (has_value(_format, "text")) {
      NumaGenStatus(output()).print_text();
    } else if (has_value(_format, "json")) {
      NumaGenStatus(output()).print_json();
    } else {
      THROW_MSG(vmSymbols::java_lang_IllegalArgumentException(), "Invalid -format: use text or json");
    }
  }
};

class NumaGenEscapesCommand : public DCmdWithParser {
  DCmdArgument<char*> _action{"action", "start (which discards earlier samples), stop or report", "STRING", false,
                              "report"};
  DCmdArgument<jlong> _top{"-top", "How many places to report", "INT", false, "20"};
  DCmdArgument<char*> _stacks{"-stacks", "Also write collapsed stacks, for flame graphs, to this file", "FILE", false};

  void report(TRAPS) const {
    if (!NumaGenEscapeProfiler::has_run()) {
      output()->print_cr("There is no escape profile yet. Begin one with: %s start", name());
      return;
    }
    NumaGenEscapeReport::print_on(output(), static_cast<size_t>(_top.value()));
    if (_stacks.is_set() && !NumaGenEscapeReport::write_stacks(_stacks.value())) {
      Exceptions::fthrow(THREAD_AND_LOCATION, vmSymbols::java_io_IOException(), "Cannot write %s: %s", _stacks.value(),
                         os::strerror(errno));
    }
  }

public:
  NumaGenEscapesCommand(outputStream* output, bool heap) : DCmdWithParser(output, heap) {
    _dcmdparser.add_dcmd_argument(&_action);
    _dcmdparser.add_dcmd_option(&_top);
    _dcmdparser.add_dcmd_option(&_stacks);
  }

  static int num_arguments() { return 3; }
  static const char* name() { return "GC.numagen_escapes"; }
  static const char* description() { return "Profile the stores that make a thread's private objects public."; }
  static const char* impact() { return "Medium: Methods that publish are compiled again after a start"; }

  void execute(DCmdSource source, TRAPS) override {
    Symbol* const invalid = vmSymbols::java_lang_IllegalArgumentException();
    if (_top.value() < 1) {
      THROW_MSG(invalid, "Invalid -top: use 1 or more");
    }
    if (_stacks.is_set() && (_stacks.value() == nullptr || has_value(_action, "start"))) {
      THROW_MSG(invalid, "Invalid -stacks: use -stacks=FILE, with report or stop");
    }

    if (has_value(_action, "start")) {
      NumaGenEscapeProfiler::start();
      output()->print_cr("Escape profile started");
    } else if (has_value(_action, "stop")) {
      NumaGenEscapeProfiler::stop();
      report(THREAD);
    } else if (has_value(_action, "report")) {
      report(THREAD);
    } else {
      THROW_MSG(invalid, "Invalid action: use start, stop or report");
    }
  }
};

void NumaGenCommands::register_all() {
  const uint32_t sources = DCmd_Source_Internal | DCmd_Source_AttachAPI | DCmd_Source_MBean;
  DCmdFactory::register_DCmdFactory(new DCmdFactoryImpl<NumaGenStatusCommand>(sources, true, false));
  DCmdFactory::register_DCmdFactory(new DCmdFactoryImpl<NumaGenEscapesCommand>(sources, true, false));
}
