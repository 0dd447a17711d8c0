#include "ledger.h"

// A class that ledger.cpp does not know.
struct Gift : Entry {
  long amount(long) const override { return 11; }
};

static long unchanged(long amount) { return amount; }

int main() {
  const int days = 30;
  Entry *entries[days];
  for (int day = 0; day < days; ++day)
    entries[day] = day % 3 == 2 ? new Gift : new_entry(day % 3);
  bool is_right = balance(entries, days) == 45 && audits(entries, days) == 70 &&
                  rounded(entries, days, unchanged) == 45 &&
                  rounded(entries, days, round_down) == -10;
  for (Entry *entry : entries)
    delete entry;
  return !is_right;
}
