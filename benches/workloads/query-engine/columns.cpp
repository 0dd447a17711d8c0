#include "engine.h"

#include <algorithm>
#include <limits>

template <class Offset> class OffsetColumn : public Column {
public:
  OffsetColumn(const std::vector<Datum> &values, Datum base) : base(base) {
    for (Datum value : values)
      offsets.push_back(static_cast<Offset>(value - base));
  }
  std::size_t size() const override { return offsets.size(); }
  Datum at(std::size_t index) const override { return base + offsets[index]; }

private:
  Datum base;
  std::vector<Offset> offsets;
};

class SequenceColumn : public Column {
public:
  SequenceColumn(Datum first, std::size_t count) : first(first), count(count) {}
  std::size_t size() const override { return count; }
  Datum at(std::size_t index) const override { return first + static_cast<Datum>(index); }

private:
  Datum first;
  std::size_t count;
};

std::unique_ptr<Column> encode(const std::vector<Datum> &values) {
  const auto isGap = [](Datum value, Datum next) { return next != value + 1; };
  if (std::adjacent_find(values.begin(), values.end(), isGap) == values.end())
    return std::make_unique<SequenceColumn>(values.empty() ? 0 : values.front(), values.size());
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  if (*most - *least <= std::numeric_limits<std::uint8_t>::max())
    return std::make_unique<OffsetColumn<std::uint8_t>>(values, *least);
  if (*most - *least <= std::numeric_limits<std::uint16_t>::max())
    return std::make_unique<OffsetColumn<std::uint16_t>>(values, *least);
  return std::make_unique<OffsetColumn<Datum>>(values, 0);
}
