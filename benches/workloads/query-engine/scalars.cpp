#include "engine.h"

#include <algorithm>
#include <functional>

struct Field : Scalar {
  explicit Field(std::size_t index) : index(index) {}
  Datum evaluate(const Row &row) const override { return row[index]; }
  std::size_t index;
};

struct Constant : Scalar {
  explicit Constant(Datum value) : value(value) {}
  Datum evaluate(const Row &) const override { return value; }
  Datum value;
};

template <class Function> struct Applied : Scalar {
  Applied(ScalarPtr left, ScalarPtr right) : operands{std::move(left), std::move(right)} {}
  Datum evaluate(const Row &row) const override {
    return Function()(operands[0]->evaluate(row), operands[1]->evaluate(row));
  }
  ScalarPtr operands[2];
};

struct Conjunction : Scalar {
  explicit Conjunction(std::vector<ScalarPtr> conditions) : conditions(std::move(conditions)) {}
  Datum evaluate(const Row &row) const override {
    return std::all_of(conditions.begin(), conditions.end(),
                       [&](const ScalarPtr &condition) { return condition->evaluate(row); });
  }
  std::vector<ScalarPtr> conditions;
};

ScalarPtr field(std::size_t index) { return std::make_shared<Field>(index); }

ScalarPtr constant(Datum value) { return std::make_shared<Constant>(value); }

ScalarPtr minus(ScalarPtr left, ScalarPtr right) {
  return std::make_shared<Applied<std::minus<>>>(left, right);
}

ScalarPtr times(ScalarPtr left, ScalarPtr right) {
  return std::make_shared<Applied<std::multiplies<>>>(left, right);
}

ScalarPtr less(ScalarPtr left, ScalarPtr right) {
  return std::make_shared<Applied<std::less<>>>(left, right);
}

ScalarPtr equal(ScalarPtr left, ScalarPtr right) {
  return std::make_shared<Applied<std::equal_to<>>>(left, right);
}

ScalarPtr allOf(std::vector<ScalarPtr> conditions) {
  return std::make_shared<Conjunction>(std::move(conditions));
}
