// Objects that the standard library holds or calls.
// RUN: %{direct-in-unit}
// RUN: %{direct-in-program}
#include "harness.h"

long unique(), shared(), in_vector(), from_resource();

#ifndef OTHER_UNIT
#include <memory>
#include <memory_resource>
#include <vector>

struct Ticket {
  virtual ~Ticket() = default;
  virtual int price(int zone) const = 0;
};
template <int Fare> struct Single : Ticket {
  ~Single() override { publish(this); }
  int price(int zone) const override { return zone + Fare; }
};

struct OneCell : std::pmr::memory_resource {
  void *do_allocate(std::size_t, std::size_t) override { return ++loans, &cell; }
  void do_deallocate(void *, std::size_t, std::size_t) override { --loans; }
  bool do_is_equal(const memory_resource &) const noexcept override { return false; }
  long cell, loans = 0;
};

static int ride(std::unique_ptr<Ticket> ticket, int zone) {
  publish(ticket.get());
  return ticket->price(zone);
}
NOINLINE long unique() { return SUM(ride(std::make_unique<Single<1>>(), i)); }

NOINLINE long shared() {
  std::shared_ptr<Ticket> ticket = std::make_shared<Single<2>>();
  return SUM((publish(&ticket), ticket->price(i)));
}

NOINLINE long in_vector() {
  std::vector<std::unique_ptr<Ticket>> wallet;
  wallet.push_back(std::make_unique<Single<3>>());
  wallet.push_back(std::make_unique<Single<4>>());
  return SUM(wallet[i % wallet.size()]->price(i));
}

static long borrow(std::pmr::polymorphic_allocator<long> allocator, const OneCell &resource) {
  long *cell = allocator.allocate(1);
  publish(cell);
  long loans = resource.loans;
  allocator.deallocate(cell, 1);
  return loans;
}
NOINLINE long from_resource() {
  OneCell resource;
  return SUM(borrow(&resource, resource));
}
#else
int main() {
  EXPECT_DIRECT(unique(), i + 1);
  EXPECT_DIRECT(shared(), i + 2);
  EXPECT_DIRECT(in_vector(), i + 3 + i % 2);
  EXPECT_DIRECT(from_resource(), 1);
}
#endif
