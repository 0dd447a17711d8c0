#include "ast.h"

#include <functional>
#include <stdexcept>

void Expression::assign(Frame &, Value) const { throw std::runtime_error("not assignable"); }

struct Literal : Expression {
  explicit Literal(Value value) : value(value) {}
  Value evaluate(Frame &) const override { return value; }
  Value value;
};

struct Local : Expression {
  explicit Local(std::size_t slot) : slot(slot) {}
  Value evaluate(Frame &frame) const override { return frame.locals[slot]; }
  void assign(Frame &frame, Value value) const override { frame.locals[slot] = value; }
  std::size_t slot;
};

struct Cell : Expression {
  explicit Cell(ExpressionPtr address) : address(std::move(address)) {}
  Value evaluate(Frame &frame) const override { return locate(frame); }
  void assign(Frame &frame, Value value) const override { locate(frame) = value; }
  Value &locate(Frame &frame) const { return frame.memory.at(address->evaluate(frame)); }
  ExpressionPtr address;
};

template <class Operation> struct Binary : Expression {
  Binary(ExpressionPtr left, ExpressionPtr right)
      : left(std::move(left)), right(std::move(right)) {}
  Value evaluate(Frame &frame) const override {
    const Value first = left->evaluate(frame);
    return Operation()(first, right->evaluate(frame));
  }
  ExpressionPtr left, right;
};

struct Call : Expression {
  Call(const Function &callee, std::vector<ExpressionPtr> arguments)
      : callee(callee), arguments(std::move(arguments)) {}
  Value evaluate(Frame &frame) const override {
    Value locals[Function::maxLocals] = {};
    for (std::size_t i = 0; i < arguments.size(); ++i)
      locals[i] = arguments[i]->evaluate(frame);
    Frame inner{locals, frame.memory};
    callee.body->execute(inner);
    return inner.result;
  }
  const Function &callee;
  std::vector<ExpressionPtr> arguments;
};

struct Assignment : Statement {
  Assignment(ExpressionPtr target, ExpressionPtr value)
      : target(std::move(target)), value(std::move(value)) {}
  Flow execute(Frame &frame) const override {
    target->assign(frame, value->evaluate(frame));
    return Flow::Next;
  }
  ExpressionPtr target, value;
};

struct Block : Statement {
  explicit Block(std::vector<StatementPtr> statements) : statements(std::move(statements)) {}
  Flow execute(Frame &frame) const override {
    for (const StatementPtr &statement : statements)
      if (statement->execute(frame) == Flow::Return)
        return Flow::Return;
    return Flow::Next;
  }
  std::vector<StatementPtr> statements;
};

struct If : Statement {
  If(ExpressionPtr condition, StatementPtr then, StatementPtr otherwise)
      : condition(std::move(condition)), then(std::move(then)), otherwise(std::move(otherwise)) {}
  Flow execute(Frame &frame) const override {
    if (condition->evaluate(frame))
      return then->execute(frame);
    return otherwise ? otherwise->execute(frame) : Flow::Next;
  }
  ExpressionPtr condition;
  StatementPtr then, otherwise;
};

struct While : Statement {
  While(ExpressionPtr condition, StatementPtr body)
      : condition(std::move(condition)), body(std::move(body)) {}
  Flow execute(Frame &frame) const override {
    while (condition->evaluate(frame))
      if (body->execute(frame) == Flow::Return)
        return Flow::Return;
    return Flow::Next;
  }
  ExpressionPtr condition;
  StatementPtr body;
};

struct Return : Statement {
  explicit Return(ExpressionPtr value) : value(std::move(value)) {}
  Flow execute(Frame &frame) const override {
    frame.result = value->evaluate(frame);
    return Flow::Return;
  }
  ExpressionPtr value;
};

ExpressionPtr makeLiteral(Value value) { return std::make_unique<Literal>(value); }

ExpressionPtr makeLocal(std::size_t slot) { return std::make_unique<Local>(slot); }

ExpressionPtr makeCell(ExpressionPtr address) { return std::make_unique<Cell>(std::move(address)); }

ExpressionPtr makeBinary(std::string_view op, ExpressionPtr left, ExpressionPtr right) {
  const auto make = [&](auto operation) -> ExpressionPtr {
    return std::make_unique<Binary<decltype(operation)>>(std::move(left), std::move(right));
  };
  return op == "+"    ? make(std::plus<>())
         : op == "-"  ? make(std::minus<>())
         : op == "*"  ? make(std::multiplies<>())
         : op == "/"  ? make(std::divides<>())
         : op == "%"  ? make(std::modulus<>())
         : op == "<"  ? make(std::less<>())
         : op == ">"  ? make(std::greater<>())
         : op == "==" ? make(std::equal_to<>())
                      : throw std::runtime_error("unknown operator");
}

ExpressionPtr makeCall(const Function &callee, std::vector<ExpressionPtr> arguments) {
  return std::make_unique<Call>(callee, std::move(arguments));
}

StatementPtr makeAssignment(ExpressionPtr target, ExpressionPtr value) {
  return std::make_unique<Assignment>(std::move(target), std::move(value));
}

StatementPtr makeBlock(std::vector<StatementPtr> statements) {
  return std::make_unique<Block>(std::move(statements));
}

StatementPtr makeIf(ExpressionPtr condition, StatementPtr then, StatementPtr otherwise) {
  return std::make_unique<If>(std::move(condition), std::move(then), std::move(otherwise));
}

StatementPtr makeWhile(ExpressionPtr condition, StatementPtr body) {
  return std::make_unique<While>(std::move(condition), std::move(body));
}

StatementPtr makeReturn(ExpressionPtr value) { return std::make_unique<Return>(std::move(value)); }
