// A query engine in which each operator pulls rows, one at a time, from those below it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

using Datum = std::int64_t;
using Row = std::vector<Datum>;

struct Column {
  virtual ~Column() = default;
  virtual std::size_t size() const = 0;
  virtual Datum at(std::size_t index) const = 0;
};

using Table = std::vector<std::unique_ptr<Column>>;

// Picks the smallest encoding that holds the values.
std::unique_ptr<Column> encode(const std::vector<Datum> &values);

struct Scalar {
  virtual ~Scalar() = default;
  virtual Datum evaluate(const Row &row) const = 0;
};

using ScalarPtr = std::shared_ptr<const Scalar>;

ScalarPtr field(std::size_t index);
ScalarPtr constant(Datum value);
ScalarPtr minus(ScalarPtr left, ScalarPtr right);
ScalarPtr times(ScalarPtr left, ScalarPtr right);
ScalarPtr less(ScalarPtr left, ScalarPtr right);
ScalarPtr equal(ScalarPtr left, ScalarPtr right);
ScalarPtr allOf(std::vector<ScalarPtr> conditions);

struct Operator {
  virtual ~Operator() = default;
  // The row stays valid until the next call. Null marks the end.
  virtual const Row *next() = 0;
};

using OperatorPtr = std::unique_ptr<Operator>;

enum class Aggregate { Count, Sum, Max };

struct Measure {
  Aggregate aggregate;
  ScalarPtr argument;
};

OperatorPtr scan(const Table &table);
OperatorPtr filter(OperatorPtr input, ScalarPtr condition);
OperatorPtr project(OperatorPtr input, std::vector<ScalarPtr> outputs);
// Appends to each row the row of `lookup` whose first field equals `key`.
OperatorPtr join(OperatorPtr input, ScalarPtr key, OperatorPtr lookup);
OperatorPtr groupBy(OperatorPtr input, ScalarPtr key, std::vector<Measure> measures);
