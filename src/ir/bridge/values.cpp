// Questions about single values.
#include "bridge.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TypeMetadataUtils.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/MD5.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

extern "C" {

Value *devirt_strip_offsets(Module *M, Value *Pointer, int64_t *Offset) {
  const DataLayout &Layout = M->getDataLayout();
  APInt Sum(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(Layout, Sum, true);
  *Offset = Sum.sextOrTrunc(64).getSExtValue();
  return Base;
}

uint64_t devirt_dereferenceable_bytes(Module *M, Value *Pointer, bool *MayBeNull) {
  bool MayBeFreed;
  return Pointer->getPointerDereferenceableBytes(M->getDataLayout(), *MayBeNull, MayBeFreed);
}

uint64_t devirt_known_alignment(Module *M, Value *Pointer) {
  return Pointer->getPointerAlignment(M->getDataLayout()).value();
}

int64_t devirt_size_of(Module *M, Type *T) {
  if (!T->isSized())
    return -1;
  TypeSize Size = M->getDataLayout().getTypeAllocSize(T);
  return Size.isScalable() ? -1 : Size.getFixedValue();
}

bool devirt_is_interposable(GlobalValue *Symbol) { return Symbol->isInterposable(); }
GlobalValue *devirt_comdat_key(GlobalValue *Symbol) {
  const Comdat *Group = Symbol->getComdat();
  return Group ? Symbol->getParent()->getNamedValue(Group->getName()) : nullptr;
}

size_t devirt_comdat_size(GlobalValue *Symbol) {
  return Symbol->hasComdat() ? Symbol->getComdat()->getUsers().size() : 0;
}

bool devirt_is_dso_local(GlobalValue *Symbol) { return Symbol->isDSOLocal(); }
bool devirt_has_definitive_initializer(GlobalVariable *G) { return G->hasDefinitiveInitializer(); }
bool devirt_is_address_taken(Function *F) { return F->hasAddressTaken(); }

bool devirt_null_is_valid(Function *F, Value *Pointer) {
  return NullPointerIsDefined(F, Pointer->getType()->getPointerAddressSpace());
}

Constant *devirt_load_constant(GlobalVariable *G, int64_t Offset, Type *Loaded) {
  return ConstantFoldLoadFromConst(G->getInitializer(), Loaded, APInt(64, Offset, true),
                                   G->getParent()->getDataLayout());
}

Constant *devirt_bytes(Module *M, Text Bytes) {
  return ConstantDataArray::getString(M->getContext(), Bytes, /*AddNull=*/false);
}

Constant *devirt_array(Type *Element, Constant **Elements, size_t Count) {
  return ConstantArray::get(ArrayType::get(Element, Count), ArrayRef<Constant *>(Elements, Count));
}

Constant *devirt_relative_pointer(GlobalVariable *G, uint64_t Offset) {
  Constant *Slot = getPointerAtOffset(G->getInitializer(), Offset, *G->getParent(), G);
  // Newer LLVMs look through this wrapper themselves.
  auto *Wrapper = dyn_cast_or_null<DSOLocalEquivalent>(Slot);
  return Wrapper ? Wrapper->getGlobalValue() : Slot;
}

// The C API can answer most of the following too, at several calls into the host for each
// instruction.
Value *devirt_operand(Value *V, unsigned Index) {
  auto *U = dyn_cast<User>(V);
  return U && Index < U->getNumOperands() ? U->getOperand(Index) : nullptr;
}

unsigned devirt_operand_count(Value *V) {
  return isa<User>(V) ? cast<User>(V)->getNumOperands() : 0;
}

unsigned devirt_operand_number(Use *U) { return U->getOperandNo(); }

size_t devirt_metadata_operand_count(Metadata *Holder) {
  return isa<MDNode>(Holder) ? cast<MDNode>(Holder)->getNumOperands() : 0;
}

Metadata *devirt_metadata_operand(Metadata *Holder, size_t Index) {
  auto *Node = dyn_cast<MDNode>(Holder);
  return Node && Index < Node->getNumOperands() ? Node->getOperand(Index).get() : nullptr;
}

Constant *devirt_metadata_constant(Metadata *MD) { return mdconst::dyn_extract<Constant>(MD); }

bool devirt_metadata_string(Metadata *MD, Text *Contents) {
  auto *String = dyn_cast<MDString>(MD);
  if (String)
    *Contents = {String->getString().data(), String->getLength()};
  return String;
}

Metadata *devirt_metadata(Instruction *I, unsigned Kind) { return I->getMetadata(Kind); }

// Without a previous call, the first.
CallBase *devirt_next_call(Function *F, CallBase *Previous) {
  for (auto Block = Previous ? Previous->getParent()->getIterator() : F->begin(); Block != F->end();
       ++Block, Previous = nullptr)
    for (Instruction &I :
         make_range(Previous ? ++Previous->getIterator() : Block->begin(), Block->end()))
      if (isa<CallInst, InvokeInst>(I) && (LLVM_VERSION_MAJOR >= 19 || !isa<DbgInfoIntrinsic>(I)))
        return cast<CallBase>(&I);
  return nullptr;
}

Function *devirt_called_function(CallBase *Call) {
  return dyn_cast<Function>(Call->getCalledOperand());
}

bool devirt_is_indirect(CallBase *Call) { return Call->isIndirectCall(); }

bool devirt_may_write(Instruction *I) { return I->mayWriteToMemory(); }
bool devirt_may_read(Instruction *I) { return I->mayReadFromMemory(); }
bool devirt_has_side_effects(Instruction *I) { return I->mayHaveSideEffects(); }
bool devirt_is_must_tail(CallBase *Call) { return Call->isMustTailCall(); }
bool devirt_has_bundles(CallBase *Call) { return Call->hasOperandBundles(); }

bool devirt_has_bundle(CallBase *Call, Text Tag) {
  return Call->countOperandBundlesOfType(StringRef(Tag));
}

BasicBlock *devirt_unique_predecessor(BasicBlock *Block) { return Block->getUniquePredecessor(); }

uint64_t devirt_unique_module_id(Module *M) {
  std::string Id = getUniqueModuleId(M);
  return Id.empty() ? 0 : MD5Hash(Id);
}
}
