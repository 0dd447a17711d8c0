// Builds the concordance of a text with gnulib's containers. They reach their keys through
// callbacks, and their own implementations through tables of operations.
#include <config.h>

#include <gl_array_list.h>
#include <gl_rbtree_omap.h>
#include <hash.h>
#include <mpsort.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_WORDS = 20000, WORDS_PER_LINE = 10, LONGEST_WORD = 16 };

struct entry {
  const char *word;
  gl_list_t lines;
};

static void require(bool allocated) {
  if (!allocated) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
}

static size_t hash_entry(const void *entry, size_t buckets) {
  return hash_string(((const struct entry *)entry)->word, buckets);
}

static bool same_word(const void *a, const void *b) {
  return strcmp(((const struct entry *)a)->word, ((const struct entry *)b)->word) == 0;
}

static void free_entry(void *entry) {
  gl_list_free(((struct entry *)entry)->lines);
  free(entry);
}

static int by_spelling(const void *a, const void *b) { return strcmp(a, b); }

static int by_line(const void *a, const void *b) {
  return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static int by_frequency(const void *a, const void *b) {
  const size_t first = gl_list_size(((const struct entry *)a)->lines);
  const size_t second = gl_list_size(((const struct entry *)b)->lines);
  return (first < second) - (first > second);
}

static void write_text(char text[][LONGEST_WORD]) {
  static const char *const syllables[] = {"an", "ber", "co", "di", "el", "for", "ga", "hu"};
  uint32_t state = 1;
  for (int word = 0; word < TEXT_WORDS; ++word)
    for (int length = 0; length < 4 && (length == 0 || (state >> 20) % 4 != 0); ++length) {
      state = state * 1664525 + 1013904223;
      strcat(text[word], syllables[state >> 29]);
    }
}

static void record(Hash_table *entries, gl_omap_t alphabetical, const char *word, uintptr_t line) {
  struct entry *entry = hash_lookup(entries, &(struct entry){.word = word});
  if (!entry) {
    require(entry = malloc(sizeof *entry));
    *entry = (struct entry){word, gl_list_nx_create_empty(GL_ARRAY_LIST, NULL, NULL, NULL, true)};
    require(entry->lines && hash_insert(entries, entry));
    require(gl_omap_nx_put(alphabetical, word, entry) >= 0);
  }
  require(gl_list_nx_add_last(entry->lines, (void *)line));
}

static size_t shared_lines(const struct entry *rare, const struct entry *common) {
  size_t shared = 0;
  const void *line;
  gl_list_iterator_t lines = gl_list_iterator(rare->lines);
  while (gl_list_iterator_next(&lines, &line, NULL))
    shared += gl_sortedlist_search(common->lines, by_line, line) != NULL;
  gl_list_iterator_free(&lines);
  return shared;
}

// Ranks the words by frequency, and finds how often each shares a line with the most common one.
static uint64_t summarize(gl_omap_t alphabetical) {
  const size_t count = gl_omap_size(alphabetical);
  const void **ranked = calloc(count + count / 2, sizeof *ranked);
  require(ranked);
  const void *word;
  gl_omap_iterator_t words = gl_omap_iterator(alphabetical);
  for (size_t i = 0; i < count; ++i)
    gl_omap_iterator_next(&words, &word, &ranked[i]);
  gl_omap_iterator_free(&words);
  mpsort(ranked, count, by_frequency);

  uint64_t checksum = count;
  for (size_t i = 1; i < count; ++i)
    checksum = checksum * 31 + shared_lines(ranked[i], ranked[0]);
  free(ranked);
  return checksum;
}

int main(int argc, char **argv) {
  static char text[TEXT_WORDS][LONGEST_WORD];
  write_text(text);
  uint64_t checksum = 0;
  for (int pass = argc == 2 ? atoi(argv[1]) : 1; pass > 0; --pass) {
    Hash_table *entries = hash_initialize(0, NULL, hash_entry, same_word, free_entry);
    gl_omap_t alphabetical = gl_omap_nx_create_empty(GL_RBTREE_OMAP, by_spelling, NULL, NULL);
    require(entries && alphabetical);
    for (int word = 0; word < TEXT_WORDS; ++word)
      record(entries, alphabetical, text[word], word / WORDS_PER_LINE);
    checksum += summarize(alphabetical);
    gl_omap_free(alphabetical);
    hash_free(entries);
  }
  printf("checksum %016llx\n", (unsigned long long)checksum);
}
