// The syntax tree of a small integer language, which runs by walking itself.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

using Value = std::int64_t;

struct Frame {
  Value *locals;
  std::vector<Value> &memory;
  Value result = 0;
};

struct Expression {
  virtual ~Expression() = default;
  virtual Value evaluate(Frame &frame) const = 0;
  virtual void assign(Frame &frame, Value value) const;
};

enum class Flow { Next, Return };

struct Statement {
  virtual ~Statement() = default;
  virtual Flow execute(Frame &frame) const = 0;
};

using ExpressionPtr = std::unique_ptr<Expression>;
using StatementPtr = std::unique_ptr<Statement>;

struct Function {
  static constexpr std::size_t maxLocals = 8;
  StatementPtr body;
};

ExpressionPtr makeLiteral(Value value);
ExpressionPtr makeLocal(std::size_t slot);
ExpressionPtr makeCell(ExpressionPtr address);
ExpressionPtr makeBinary(std::string_view op, ExpressionPtr left, ExpressionPtr right);
ExpressionPtr makeCall(const Function &callee, std::vector<ExpressionPtr> arguments);

StatementPtr makeAssignment(ExpressionPtr target, ExpressionPtr value);
StatementPtr makeBlock(std::vector<StatementPtr> statements);
StatementPtr makeIf(ExpressionPtr condition, StatementPtr then, StatementPtr otherwise);
StatementPtr makeWhile(ExpressionPtr condition, StatementPtr body);
StatementPtr makeReturn(ExpressionPtr value);
