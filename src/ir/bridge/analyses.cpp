// LLVM's function analyses, through the host's analysis manager.
#include "bridge.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Evaluator.h"

using namespace llvm;

// Alias analysis needs this vtable, which LLVM 20 renamed. Data is bound as the library loads, so
// only a weak reference lets the wrong LLVM get as far as our version check.
#if LLVM_VERSION_MAJOR >= 20
asm(".weak _ZTVN4llvm21SimpleCaptureAnalysisE");
#else
asm(".weak _ZTVN4llvm17SimpleCaptureInfoE");
#endif

extern "C" {

void devirt_invalidate(FunctionAnalysisManager *AM, Function *F) {
  AM->invalidate(*F, PreservedAnalyses::none());
}

bool devirt_dominates(FunctionAnalysisManager *AM, Value *Earlier, Instruction *Later) {
  return AM->getResult<DominatorTreeAnalysis>(*Later->getFunction()).dominates(Earlier, Later);
}

bool devirt_is_reachable(FunctionAnalysisManager *AM, BasicBlock *Block) {
  return AM->getResult<DominatorTreeAnalysis>(*Block->getParent()).isReachableFromEntry(Block);
}

size_t devirt_assume_count(FunctionAnalysisManager *AM, Function *F) {
  return AM->getResult<AssumptionAnalysis>(*F).assumptions().size();
}

// Null for one that has been erased.
Value *devirt_assume_at(FunctionAnalysisManager *AM, Function *F, size_t Index) {
  auto Assumes = AM->getResult<AssumptionAnalysis>(*F).assumptions();
  return Index < Assumes.size() ? static_cast<Value *>(Assumes[Index]) : nullptr;
}

bool devirt_may_clobber(FunctionAnalysisManager *AM, Instruction *Writer, Value *Address,
                        uint64_t Size, Instruction *Reader) {
  Function &F = *Writer->getFunction();
  AAResults &Aliases = AM->getResult<AAManager>(F);
  AAMDNodes Tags;
  Tags.TBAA = Reader ? Reader->getMetadata(LLVMContext::MD_tbaa) : nullptr;
  MemoryLocation Location(Address, LocationSize::precise(Size), Tags);
  return isModSet(Aliases.getModRefInfo(Writer, Location)) &&
         isModSet(Aliases.callCapturesBefore(Writer, Location,
                                             &AM->getResult<DominatorTreeAnalysis>(F)));
}

double devirt_block_frequency(FunctionAnalysisManager *AM, BasicBlock *Block) {
  Function &F = *Block->getParent();
  auto &Info = AM->getResult<BlockFrequencyAnalysis>(F);
  return double(Info.getBlockFreq(Block).getFrequency()) /
         Info.getBlockFreq(&F.getEntryBlock()).getFrequency();
}

int64_t devirt_entry_count(Function *F) {
  auto Count = F->getEntryCount();
  return Count ? Count->getCount() : -1;
}

Loop *devirt_loop_of(FunctionAnalysisManager *AM, BasicBlock *Block) {
  return AM->getResult<LoopAnalysis>(*Block->getParent()).getLoopFor(Block);
}

unsigned devirt_loop_depth(FunctionAnalysisManager *AM, BasicBlock *Block) {
  return AM->getResult<LoopAnalysis>(*Block->getParent()).getLoopDepth(Block);
}

BasicBlock *devirt_loop_header(Loop *L) { return L->getHeader(); }
bool devirt_loop_contains(Loop *L, BasicBlock *Block) { return L->contains(Block); }

bool devirt_is_library_call(FunctionAnalysisManager *AM, CallBase *Call) {
  LibFunc Which;
  auto &Library = AM->getResult<TargetLibraryAnalysis>(*Call->getFunction());
  return Library.getLibFunc(*Call, Which) && Library.has(Which);
}

Constant *devirt_evaluate(Function *F, Constant **Arguments, size_t Count) {
  Constant *Result = nullptr;
  SmallVector<Constant *> Actual(Arguments, Arguments + Count);
  Evaluator Machine(F->getParent()->getDataLayout(), nullptr);
  return Machine.EvaluateFunction(F, Result, Actual) ? Result : nullptr;
}

bool devirt_is_inline_viable(Function *F) { return isInlineViable(*F).isSuccess(); }

bool devirt_inline_cost_is_within(FunctionAnalysisManager *AM, CallBase *Call, int Threshold) {
  auto Assumptions = [&](Function &F) -> auto & { return AM->getResult<AssumptionAnalysis>(F); };
  auto Library = [&](Function &F) -> auto & { return AM->getResult<TargetLibraryAnalysis>(F); };
  auto &Target = AM->getResult<TargetIRAnalysis>(*Call->getCalledFunction());
  InlineParams Parameters = getInlineParams(Threshold);
  Parameters.AllowRecursiveCall = true;
  return bool(getInlineCost(*Call, Parameters, Target, Assumptions, Library));
}
}
