// Runs three reports over a table of sales and a table of customers.
#include "../support.h"
#include "engine.h"

#include <numeric>

enum SaleField { SaleId, Buyer, Day, Quantity, Price, Discount, SaleFields };
enum CustomerField { CustomerId, Region, Segment };

// A column of row numbers, then one of random values below each limit.
static Table generate(std::size_t rows, std::initializer_list<unsigned> limits) {
  Random random;
  std::vector<Datum> values(rows);
  std::iota(values.begin(), values.end(), 0);
  Table table;
  table.push_back(encode(values));
  for (unsigned limit : limits) {
    for (Datum &value : values)
      value = random.below(limit);
    table.push_back(encode(values));
  }
  return table;
}

static ScalarPtr revenue() {
  return times(times(field(Quantity), field(Price)), minus(constant(100), field(Discount)));
}

static OperatorPtr revenueByDiscount(const Table &sales, Datum lastDay) {
  return groupBy(filter(scan(sales), less(field(Day), constant(lastDay))), field(Discount),
                 {{Aggregate::Sum, revenue()},
                  {Aggregate::Max, field(Price)},
                  {Aggregate::Count, constant(1)}});
}

static OperatorPtr revenueByRegion(const Table &sales, const Table &customers, Datum segment) {
  OperatorPtr inSegment = filter(scan(customers), equal(field(Segment), constant(segment)));
  return groupBy(join(scan(sales), field(Buyer), std::move(inSegment)), field(SaleFields + Region),
                 {{Aggregate::Sum, revenue()}});
}

static OperatorPtr largeSales(const Table &sales) {
  const ScalarPtr isLarge =
      allOf({less(constant(40), field(Quantity)), less(constant(150'000'000), revenue())});
  return project(filter(scan(sales), isLarge), {field(SaleId), field(Buyer), revenue()});
}

int main(int argc, char **argv) {
  const Table sales = generate(20'000, {1000, 365, 50, 100'000, 4});
  const Table customers = generate(1000, {5, 3});
  Checksum checksum;
  for (int report = repetitions(argc, argv); report > 0; --report) {
    const OperatorPtr queries[] = {revenueByDiscount(sales, 300 + report % 60),
                                   revenueByRegion(sales, customers, report % 3),
                                   largeSales(sales)};
    for (const OperatorPtr &query : queries)
      while (const Row *row = query->next())
        for (Datum datum : *row)
          checksum.add(datum);
  }
  checksum.print();
}
