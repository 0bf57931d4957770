// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenText.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "gc/numagen/service/numaGenShare.hpp"
#include "gc/numagen/service/numaGenSiteReport.hpp"
#include "gc/numagen/service/numaGenStatistics.hpp"
#include "memory/resourceArea.hpp"

// Until its code has been recompiled, a site's decision changes nothing.
static const char* birthplace_of(const NumaGenSite& site) {
  return site.is_pretenured() && site.is_steered() ? "old" : "young";
}

void NumaGenSiteReport::print_text_on(outputStream* st) {
  bool is_first = true;
  NumaGenSites::named_sites_do([&](const NumaGenSite& site) {
    if (is_first) {
      st->print_cr("\nPretenured " UINT64_FORMAT "M", NumaGenStatistics::pretenured_bytes() / M);
      st->print_raw("Born   Lasting  Allocation site\n");
      is_first = false;
    }
    st->print("%-5s", birthplace_of(site));
    NumaGenShare(site.history().lasting(), site.history().samples()).print_column_on(st);
    st->sp(2);
    st->print_raw_cr(site.name());
  });
}

void NumaGenSiteReport::print_json_on(outputStream* st) {
  st->print(R"( "pretenuredBytes": )" UINT64_FORMAT R"(, "sites": [)", NumaGenStatistics::pretenured_bytes());
  const char* separator = "";
  NumaGenSites::named_sites_do([&](const NumaGenSite& site) {
    ResourceMark rm;
    st->print("%s\n  {\"place\": ", separator);
    NumaGenText::print_as_json(st, site.name());
    st->print(R"(, "birthplace": "%s")", birthplace_of(site));
    NumaGenShare(site.history().lasting(), site.history().samples()).print_json_on(st, "lastingShare");
    st->put('}');
    separator = ",";
  });
  st->print_cr("],");
}
