// A shared library makes objects, copies vtables and calls back.
// REDEFINE: %{outside} = %t.so
// RUN: %{compile-outside} -shared -Wl,-Bsymbolic -o %t.so
// RUN: %{every-build}
#include "harness.h"

#include <memory_resource>
#include <system_error>

#define EXPORT __attribute__((visibility("default")))

struct Theme {
  virtual int margin() { return 8; }
  virtual bool is_dark() { return false; }
  virtual int version() { return 1; }
};
struct Night : Theme {
  bool is_dark() override { return true; }
};
// Only the library makes one.
struct Print : Theme {
  int margin() override { return 20; }
};
struct Client {
  virtual long show(Theme *theme) = 0;
};
EXPORT Theme *library_night(), *library_print();
EXPORT long show_library_theme(Client *client);

#ifdef OUTSIDE
Theme *library_night() { return new Night; }
Theme *library_print() { return new Print; }
long show_library_theme(Client *client) {
  struct : Theme {
    int version() override { return 2; }
  } next;
  return client->show(&next);
}
#else
// Emits Print's vtable here too.
EXPORT Theme *unused_print() { return new Print; }

struct Window : Client {
  long show(Theme *theme) override { return SUM(theme->version()); }
};

struct OurError : std::exception {
  const char *what() const noexcept override { return "!"; }
};
struct OurCategory : std::error_category {
  const char *name() const noexcept override { return "!"; }
  std::string message(int) const override { return {}; }
};
struct OurResource : std::pmr::memory_resource {
  void *do_allocate(std::size_t, std::size_t) override { return this; }
  void do_deallocate(void *, std::size_t, std::size_t) override {}
  bool do_is_equal(const memory_resource &) const noexcept override { return true; }
};

static bool is_our_error(bool should_be) try {
  if (should_be)
    throw OurError();
  return std::pmr::null_memory_resource()->allocate(1);
} catch (const std::exception &error) {
  return *error.what() == '!';
}

static void test_the_runtimes_objects() {
  EXPECT_EACH(is_our_error(i & 1) * i, i % 2 * i);
  OurCategory category;
  const std::error_category *categories[] = {&category, &std::generic_category()};
  EXPECT_EACH(*categories[i & 1]->name(), i & 1 ? 'g' : '!');
  OurResource resource;
  std::pmr::memory_resource *resources[] = {&resource, std::pmr::new_delete_resource()};
  EXPECT_EACH(resources[i & 1]->is_equal(resource), i % 2 == 0);
}

int main() {
  // The two Nights have different vptrs.
  Theme *themes[] = {new Theme, new Night, library_night(), library_print()};
  EXPECT_EACH(themes[i % 4]->is_dark(), i % 4 == 1 || i % 4 == 2);
  EXPECT_EACH(!!dynamic_cast<Night *>(themes[i % 4]), i % 4 == 1 || i % 4 == 2);
  EXPECT_EACH(themes[i % 4]->margin(), i % 4 == 3 ? 20 : 8);

  Window window;
  expect_equal("our theme", window.show(themes[1]), rounds);
  expect_equal("the library's theme", show_library_theme(&window), 2 * rounds);

  test_the_runtimes_objects();
}
#endif
