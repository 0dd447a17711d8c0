#include "engine.h"

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_map>

class Scan : public Operator {
public:
  explicit Scan(const Table &table) : table(table), row(table.size()) {}
  const Row *next() override {
    if (position == table.front()->size())
      return nullptr;
    for (std::size_t column = 0; column < table.size(); ++column)
      row[column] = table[column]->at(position);
    ++position;
    return &row;
  }

private:
  const Table &table;
  Row row;
  std::size_t position = 0;
};

class Filter : public Operator {
public:
  Filter(OperatorPtr input, ScalarPtr condition)
      : input(std::move(input)), condition(std::move(condition)) {}
  const Row *next() override {
    while (const Row *row = input->next())
      if (condition->evaluate(*row))
        return row;
    return nullptr;
  }

private:
  OperatorPtr input;
  ScalarPtr condition;
};

class Project : public Operator {
public:
  Project(OperatorPtr input, std::vector<ScalarPtr> outputs)
      : input(std::move(input)), outputs(std::move(outputs)), projected(this->outputs.size()) {}
  const Row *next() override {
    const Row *row = input->next();
    if (!row)
      return nullptr;
    for (std::size_t i = 0; i < outputs.size(); ++i)
      projected[i] = outputs[i]->evaluate(*row);
    return &projected;
  }

private:
  OperatorPtr input;
  std::vector<ScalarPtr> outputs;
  Row projected;
};

class HashJoin : public Operator {
public:
  HashJoin(OperatorPtr input, ScalarPtr key, Operator &lookup)
      : input(std::move(input)), key(std::move(key)) {
    while (const Row *row = lookup.next())
      rowsByKey.emplace(row->front(), *row);
  }
  const Row *next() override {
    while (const Row *row = input->next()) {
      const auto match = rowsByKey.find(key->evaluate(*row));
      if (match == rowsByKey.end())
        continue;
      joined = *row;
      joined.insert(joined.end(), match->second.begin(), match->second.end());
      return &joined;
    }
    return nullptr;
  }

private:
  OperatorPtr input;
  ScalarPtr key;
  std::unordered_map<Datum, Row> rowsByKey;
  Row joined;
};

struct Accumulator {
  virtual ~Accumulator() = default;
  virtual Datum initial() const { return 0; }
  virtual Datum combine(Datum state, Datum value) const = 0;
};

struct CountAccumulator : Accumulator {
  Datum combine(Datum state, Datum) const override { return state + 1; }
};

struct SumAccumulator : Accumulator {
  Datum combine(Datum state, Datum value) const override { return state + value; }
};

struct MaxAccumulator : Accumulator {
  Datum initial() const override { return std::numeric_limits<Datum>::min(); }
  Datum combine(Datum state, Datum value) const override { return std::max(state, value); }
};

static std::unique_ptr<Accumulator> accumulatorFor(Aggregate aggregate) {
  if (aggregate == Aggregate::Count)
    return std::make_unique<CountAccumulator>();
  if (aggregate == Aggregate::Sum)
    return std::make_unique<SumAccumulator>();
  return std::make_unique<MaxAccumulator>();
}

class GroupBy : public Operator {
public:
  GroupBy(Operator &input, const Scalar &key, const std::vector<Measure> &measures) {
    std::vector<std::unique_ptr<Accumulator>> accumulators;
    Row emptyGroup;
    for (const Measure &measure : measures) {
      accumulators.push_back(accumulatorFor(measure.aggregate));
      emptyGroup.push_back(accumulators.back()->initial());
    }
    while (const Row *row = input.next()) {
      Row &group = groups.try_emplace(key.evaluate(*row), emptyGroup).first->second;
      for (std::size_t i = 0; i < measures.size(); ++i)
        group[i] = accumulators[i]->combine(group[i], measures[i].argument->evaluate(*row));
    }
    position = groups.begin();
  }
  const Row *next() override {
    if (position == groups.end())
      return nullptr;
    auto &[key, group] = *position++;
    group.insert(group.begin(), key);
    return &group;
  }

private:
  std::map<Datum, Row> groups;
  std::map<Datum, Row>::iterator position;
};

OperatorPtr scan(const Table &table) { return std::make_unique<Scan>(table); }

OperatorPtr filter(OperatorPtr input, ScalarPtr condition) {
  return std::make_unique<Filter>(std::move(input), std::move(condition));
}

OperatorPtr project(OperatorPtr input, std::vector<ScalarPtr> outputs) {
  return std::make_unique<Project>(std::move(input), std::move(outputs));
}

OperatorPtr join(OperatorPtr input, ScalarPtr key, OperatorPtr lookup) {
  return std::make_unique<HashJoin>(std::move(input), std::move(key), *lookup);
}

OperatorPtr groupBy(OperatorPtr input, ScalarPtr key, std::vector<Measure> measures) {
  return std::make_unique<GroupBy>(*input, *key, measures);
}
