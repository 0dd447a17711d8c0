// The object comes from elsewhere, and only its declared type says what it is. Each loop has a
// hierarchy of its own, in which the class that it gets has a sibling.
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}
#include "harness.h"

#define HIERARCHY(Base, Sibling)                                                                   \
  struct Base {                                                                                    \
    int ask(int key) const { return find(key); }                                                   \
    virtual int find(int key) const;                                                               \
  };                                                                                               \
  struct Sibling : Base {                                                                          \
    int find(int key) const override;                                                              \
  }

HIERARCHY(Index, FlatIndex);
struct TreeIndex final : Index {
  int find(int key) const override;
};
HIERARCHY(Cache, NoCache);
struct RingCache : Cache {
  int find(int key) const final;
};
HIERARCHY(Table, WideTable);
struct HashTable : Table {
  int find(int key) const override;
};
struct Database {
  char name[24];
  HashTable tables[2];
};
HIERARCHY(Registry, EmptyRegistry);
struct SystemRegistry : Registry {
  int find(int key) const override;
};
HIERARCHY(Bucket, OverflowBucket);
struct Lookup {
  int ask(int key) const { return find(key); }
  virtual int find(int key) const = 0;
};
struct InlineLookup : Lookup {
  int find(int key) const override { return key + 6; }
};

extern SystemRegistry registry;
RingCache *shared_cache();
long final_class(const TreeIndex *), final_method(), final_member_pointer(const RingCache *);
long member(const Database *), global(), element(const Bucket *), header_only(InlineLookup *);

#ifndef OTHER_UNIT
int Index::find(int) const { return -1; }
int FlatIndex::find(int) const { return -2; }
int TreeIndex::find(int key) const { return key + 1; }
int Cache::find(int) const { return -3; }
int NoCache::find(int) const { return -4; }
int RingCache::find(int key) const { return key + 2; }
int Table::find(int) const { return -5; }
int WideTable::find(int) const { return -6; }
int HashTable::find(int key) const { return key + 3; }
int Registry::find(int) const { return -7; }
int EmptyRegistry::find(int) const { return -8; }
int SystemRegistry::find(int key) const { return key + 4; }
int Bucket::find(int key) const { return key + 5; }
int OverflowBucket::find(int) const { return -9; }

NOINLINE long final_class(const TreeIndex *index) { return SUM(index->ask(i)); }
NOINLINE long final_method() { return SUM(static_cast<Cache *>(shared_cache())->find(i)); }
NOINLINE long final_member_pointer(const RingCache *cache) {
  return SUM((cache->*&RingCache::find)(i));
}
NOINLINE long member(const Database *database) { return SUM(database->tables[i & 1].ask(i)); }
NOINLINE long global() { return SUM(registry.ask(i)); }
NOINLINE long element(const Bucket *buckets) { return SUM((buckets + 2)->find(i)); }
NOINLINE long header_only(InlineLookup *lookup) { return SUM(lookup->ask(i)); }
#else
SystemRegistry registry;
RingCache *shared_cache() {
  static RingCache cache;
  return hide(&cache);
}

int main() {
  Bucket buckets[3];
  EXPECT_DIRECT(final_class(hide(new TreeIndex)), i + 1);
  EXPECT_DIRECT(final_method(), i + 2);
  EXPECT_DIRECT(member(hide(new Database)), i + 3);
  EXPECT_DIRECT(global(), i + 4);
  EXPECT_DIRECT(element(hide(buckets)), i + 5);
#ifdef WHOLE_PROGRAM
  // A unit knows no static type for the first of these, and holds no code for the second.
  EXPECT_DIRECT(final_member_pointer(shared_cache()), i + 2);
  EXPECT_DIRECT(header_only(hide(new InlineLookup)), i + 6);
#endif
}
#endif
