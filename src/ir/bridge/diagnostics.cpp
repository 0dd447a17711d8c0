// Remarks and errors.
#include "bridge.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

struct RemarkArgument {
  Text Key, Value;
};

template <typename Remark>
static void emit(FunctionAnalysisManager *AM, Instruction *At, Text Name,
                 ArrayRef<RemarkArgument> Arguments, size_t Shown) {
  Remark R("devirt", Name, At);
  for (const RemarkArgument &Argument : Arguments.take_front(Shown))
    R << ore::NV(Argument.Key, StringRef(Argument.Value));
  R << ore::setExtraArgs();
  for (const RemarkArgument &Argument : Arguments.drop_front(Shown))
    R << ore::NV(Argument.Key, StringRef(Argument.Value));
  if (AM)
    AM->getResult<OptimizationRemarkEmitterAnalysis>(*At->getFunction()).emit(R);
  else
    OptimizationRemarkEmitter(At->getFunction(), nullptr).emit(R);
}

extern "C" {

bool devirt_remarks_enabled(Module *M) {
  return OptimizationRemarkEmitter::allowExtraAnalysis(M->getContext(), "devirt");
}

void devirt_remark(FunctionAnalysisManager *AM, int Kind, Instruction *At, Text Name,
                   const RemarkArgument *Arguments, size_t Count, size_t Shown) {
  static constexpr decltype(&emit<OptimizationRemark>) Emitters[] = {
      emit<OptimizationRemark>, emit<OptimizationRemarkMissed>, emit<OptimizationRemarkAnalysis>};
  Emitters[Kind](AM, At, Name, {Arguments, Count}, Shown);
}

void devirt_error(Module *M, Text Message) { M->getContext().emitError(StringRef(Message)); }
void devirt_fatal_error(Text Message) { report_fatal_error(StringRef(Message), false); }
}
