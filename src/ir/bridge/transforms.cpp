// LLVM's utilities for changing IR.
#include "bridge.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

struct Bundle {
  Text Tag;
  Value *Pointer;
  Value *Amount; // May be null.
};

extern "C" {

CallBase *devirt_version_call(CallBase *Call, uint32_t Taken, uint32_t NotTaken) {
  MDNode *Weights = MDBuilder(Call->getContext()).createBranchWeights(Taken, NotTaken);
  return &versionCallSite(*Call, Call->getCalledOperand(), Weights);
}

CallInst *devirt_invoke_to_call(InvokeInst *Invoke) { return changeToCall(Invoke); }
void devirt_set_callee(CallBase *Call, Value *Callee) { Call->setCalledOperand(Callee); }
void devirt_erase_if_dead(Value *V) { RecursivelyDeleteTriviallyDeadInstructions(V); }
void devirt_drop_droppable_use(Use *U) { Value::dropDroppableUse(*U); }

// Each block in the array gives way to its copy.
void devirt_clone_blocks(BasicBlock **Blocks, size_t Count) {
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *&Block : MutableArrayRef<BasicBlock *>(Blocks, Count)) {
    Copies.push_back(CloneBasicBlock(Block, Map, ".copy", Block->getParent()));
    Map[Block] = Copies.back();
    Block = Copies.back();
  }
  remapInstructionsInBlocks(Copies, Map);
}

void devirt_split_predecessors(BasicBlock *Block, BasicBlock **Predecessors, size_t Count) {
  SplitBlockPredecessors(Block, ArrayRef<BasicBlock *>(Predecessors, Count), ".again");
}

void devirt_remove_incoming(BasicBlock *Block, BasicBlock *Predecessor) {
  for (PHINode &Phi : Block->phis())
    Phi.removeIncomingValue(Predecessor, /*DeletePHIIfEmpty=*/false);
}

void devirt_replace_successor(Instruction *Terminator, BasicBlock *Old, BasicBlock *New) {
  Terminator->replaceSuccessorWith(Old, New);
}

void devirt_update_ssa(Instruction *First, Instruction *Second, Use **Uses, size_t Count) {
  SSAUpdater Updater;
  Updater.Initialize(First->getType(), First->getName());
  for (Instruction *Definition : {First, Second})
    Updater.AddAvailableValue(Definition->getParent(), Definition);
  for (Use *U : ArrayRef<Use *>(Uses, Count))
    Updater.RewriteUse(*U);
}

void devirt_sink(Instruction *I, BasicBlock *Into) {
  I->moveBefore(*Into, Into->getFirstInsertionPt());
}

CallInst *devirt_assume(FunctionAnalysisManager *AM, Instruction *Before, const Bundle *Bundles,
                        size_t Count) {
  SmallVector<OperandBundleDef> Definitions;
  for (const Bundle &B : ArrayRef<Bundle>(Bundles, Count)) {
    std::vector<Value *> Operands{B.Pointer};
    if (B.Amount)
      Operands.push_back(B.Amount);
    Definitions.emplace_back(StringRef(B.Tag).str(), Operands);
  }
  auto &Cache = AM->getResult<AssumptionAnalysis>(*Before->getFunction());
  IRBuilder<> Builder(Before);
  CallInst *Assume = Builder.CreateAssumption(Builder.getTrue(), Definitions);
  Cache.registerAssumption(cast<AssumeInst>(Assume));
  return Assume;
}

bool devirt_inline(FunctionAnalysisManager *AM, CallBase *Call) {
  auto Assumptions = [&](Function &F) -> auto & { return AM->getResult<AssumptionAnalysis>(F); };
  function_ref<AssumptionCache &(Function &)> AssumptionsRef(Assumptions);
#if LLVM_VERSION_MAJOR >= 17
  InlineFunctionInfo Info(AssumptionsRef);
#else
  InlineFunctionInfo Info(nullptr, AssumptionsRef);
#endif
  return InlineFunction(*Call, Info, /*MergeAttributes=*/true).isSuccess();
}

void devirt_erase_function(FunctionAnalysisManager *AM, Function *F) {
  AM->clear(*F, F->getName());
  F->eraseFromParent();
}

Function *devirt_clone_function(Function *F) {
  ValueToValueMapTy Map;
  return CloneFunction(F, Map);
}

void devirt_set_metadata(Instruction *I, unsigned Kind, Metadata *Node) {
  I->setMetadata(Kind, dyn_cast_or_null<MDNode>(Node));
}

void devirt_copy_metadata(GlobalObject *To, GlobalObject *From, unsigned Offset) {
  To->copyMetadata(From, Offset);
}

void devirt_take_name(Value *To, Value *From) { To->takeName(From); }
void devirt_set_dso_local(GlobalValue *Symbol, bool Local) { Symbol->setDSOLocal(Local); }
void devirt_run_at_exit(Function *F) { appendToGlobalDtors(*F->getParent(), F, 0); }

void devirt_remove_from_used_lists(Module *M, bool (*Chosen)(Constant *)) {
  removeFromUsedLists(*M, Chosen);
}

void devirt_set_named_metadata(Module *M, Text Name, MDNode **Nodes, size_t Count) {
  if (NamedMDNode *Old = M->getNamedMetadata(StringRef(Name)))
    Old->eraseFromParent();
  for (MDNode *Node : ArrayRef<MDNode *>(Nodes, Count))
    M->getOrInsertNamedMetadata(Name)->addOperand(Node);
}
}
