// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/numa/numaGenSysfs.hpp"
#include "gc/numagen/numa/numaGenTopology.hpp"
#include "runtime/os.hpp"
#include "utilities/formatBuffer.hpp"
#include "utilities/ostream.hpp"

#include <fcntl.h>

static const char* const NodeDirectory = "/sys/devices/system/node";
static const char* const StatusFile = "/proc/self/status";
static const char* const DeviceDirectories[] = {"/sys/class/net", "/sys/class/block"};

using NumaGenPath = FormatBuffer<PATH_MAX>;

// The text of a small file, or nothing if it cannot be read.
class NumaGenFileText : public StackObj {
  char _text[8 * K] = {};

public:
  explicit NumaGenFileText(const char* path) {
    FILE* const file = os::fopen(path, "r");
    if (file != nullptr) {
      _text[fread(_text, 1, sizeof(_text) - 1, file)] = '\0';
      fclose(file);
    }
  }

  const char* text() const { return _text; }
  NumaGenIdSet as_set() const { return NumaGenIdSet::parse(_text); }

  // Zero if the key is missing.
  size_t number_after(const char* key) const {
    const char* const found = strstr(_text, key);
    return found == nullptr ? 0 : strtoull(found + strlen(key), nullptr, 10);
  }
};

void NumaGenSysfs::read_machine(NumaGenMachine* machine) {
  const NumaGenIdSet online = NumaGenFileText(NumaGenPath("%s/online", NodeDirectory)).as_set();
  online.for_each([&](int id) {
    machine->add_node(id, NumaGenFileText(NumaGenPath("%s/node%d/cpulist", NodeDirectory, id)).text(),
                      NumaGenFileText(NumaGenPath("%s/node%d/distance", NodeDirectory, id)).text());
  });
  if (online.is_empty()) {
    machine->add_node(0, NumaGenPath("0-%d", os::processor_count() - 1), "");
  }
}

static NumaGenIdSet narrowed(const NumaGenIdSet& ids, const NumaGenIdSet& filter) {
  const NumaGenIdSet result = ids & filter;
  return result.is_empty() ? ids : result;
}

NumaGenIdSet NumaGenSysfs::allowed_memory_nodes(const NumaGenMachine& machine) {
  const NumaGenIdSet ids =
      narrowed(machine.node_ids(), NumaGenFileText(NumaGenPath("%s/has_memory", NodeDirectory)).as_set());
  const char* const key = "Mems_allowed_list:";
  const NumaGenFileText status(StatusFile);
  const char* const line = strstr(status.text(), key);
  return line == nullptr ? ids : narrowed(ids, NumaGenIdSet::parse(line + strlen(key)));
}

NumaGenSysfs::Memory NumaGenSysfs::memory_of(int node_id) {
  const NumaGenFileText info(NumaGenPath("%s/node%d/meminfo", NodeDirectory, node_id));
  const size_t cached = info.number_after("Active(file):") + info.number_after("Inactive(file):");
  const size_t unwritten = info.number_after("Dirty:") + info.number_after("Writeback:");
  return {info.number_after("MemFree:") * K, (cached - MIN2(cached, unwritten)) * K};
}

size_t NumaGenSysfs::queued_signals() {
  return NumaGenFileText(StatusFile).number_after("SigQ:");
}

// Not by mincore, which systemd's usual filter forbids.
void NumaGenSysfs::find_resident_pages(const GrowableArrayView<void*>& pages, int node_id, int* node_ids) {
  const int present_bit = 63;
  const int map = os::open("/proc/self/pagemap", O_RDONLY, 0);
  for (int i = 0; i < pages.length(); i++) {
    uint64_t entry = 0;
    os::read_at(map, &entry, sizeof(entry), uintptr_t(pages.at(i)) / os::vm_page_size() * sizeof(entry));
    node_ids[i] = entry >> present_bit != 0 ? node_id : NoNode;
  }
  close(map);
}

bool NumaGenSysfs::has_system_call_filter() {
  return NumaGenFileText(StatusFile).number_after("Seccomp:") != 0;
}

size_t NumaGenSysfs::watermark_bytes(int node_id) {
  FILE* const zones = os::fopen("/proc/zoneinfo", "r");
  if (zones == nullptr) {
    return 0;
  }
  size_t total = 0;
  int id = NoNode;
  for (char line[256]; fgets(line, sizeof(line), zones) != nullptr;) {
    size_t pages = 0;
    if (sscanf(line, "Node %d", &id) != 1 && id == node_id && sscanf(line, " high %zu", &pages) == 1) {
      total += pages * os::vm_page_size();
    }
  }
  fclose(zones);
  return total;
}

size_t NumaGenSysfs::free_large_page_bytes(int node_id, size_t page_bytes) {
  const NumaGenPath path("%s/node%d/hugepages/hugepages-%zukB/free_hugepages", NodeDirectory, node_id, page_bytes / K);
  return NumaGenFileText(path).number_after("") * page_bytes;
}

bool NumaGenSysfs::read_balancing(bool* is_on) {
  const NumaGenFileText mode("/proc/sys/kernel/numa_balancing");
  *is_on = mode.text()[0] != '0';
  return mode.text()[0] != '\0';
}

// The node is a property of the bus device, some levels above the one that users name.
static int node_of_device(char* path) {
  for (char* slash = path + strlen(path); slash != nullptr; slash = strrchr(path, '/')) {
    *slash = '\0';
    const NumaGenFileText node(NumaGenPath("%s/numa_node", path));
    if (node.text()[0] != '\0') {
      return static_cast<int>(strtol(node.text(), nullptr, 10));
    }
  }
  return NumaGenSysfs::NoNode;
}

template <typename Function>
static void devices_do(Function function) {
  for (const char* const directory : DeviceDirectories) {
    DIR* const dir = os::opendir(directory);
    if (dir == nullptr) {
      continue;
    }
    for (const dirent* entry = os::readdir(dir); entry != nullptr; entry = os::readdir(dir)) {
      char path[PATH_MAX];
      if (entry->d_name[0] != '.' &&
          os::realpath(NumaGenPath("%s/%s", directory, entry->d_name), path, sizeof(path)) != nullptr) {
        function(entry->d_name, path);
      }
    }
    os::closedir(dir);
  }
}

bool NumaGenSysfs::find_device(const char* name, int* node_id) {
  bool is_found = false;
  devices_do([&](const char* device, char* path) {
    if (strcmp(device, name) == 0) {
      is_found = true;
      *node_id = node_of_device(path);
    }
  });
  return is_found;
}

void NumaGenSysfs::print_devices_on(outputStream* st) {
  devices_do([&](const char* device, char* path) { st->print(" %s", device); });
}
