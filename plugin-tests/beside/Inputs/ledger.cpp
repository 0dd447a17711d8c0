#include "ledger.h"

long Rent::amount(long) const { return -50; }
long Interest::amount(long day) const { return day * rate; }

Entry *new_entry(int kind) { return kind ? static_cast<Entry *>(new Interest) : new Rent; }

__attribute__((noinline)) long balance(Entry *const *entries, int count) {
  long total = 0;
  for (int day = 0; day < count; ++day)
    total += entries[day]->amount(day);
  return total;
}

__attribute__((noinline)) long audits(Entry *const *entries, int count) {
  long total = 0;
  for (int day = 0; day < count; ++day) {
#ifdef __GXX_RTTI
    const Audited *audited = dynamic_cast<Audited *>(entries[day]);
#else
    const Audited *audited = day % 3 == 1 ? static_cast<Interest *>(entries[day]) : nullptr;
#endif
    total += audited ? audited->auditor() : 0;
  }
  return total;
}

long round_down(long amount) { return amount / 10 * 10; }

__attribute__((noinline)) long rounded(Entry *const *entries, int count, long (*round)(long)) {
  long (Entry::*volatile member)(long) const = &Entry::amount;
  long total = 0;
  for (int day = 0; day < count; ++day)
    total += round((entries[day]->*member)(day));
  return total;
}
