// Pass managers and extension points.
#include "bridge.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

/// A Rust closure. C++ owns it and calls `Drop` once.
template <typename Signature> struct Closure {
  void *Data;
  void (*Drop)(void *);
  Signature *Call;
  std::shared_ptr<void> own() const { return {Data, Drop}; }
};
using Run = Closure<bool(void *, void *Unit, FunctionAnalysisManager *)>;
using Extend = Closure<void(void *, void *Manager, int Level)>;
using Parse = Closure<bool(void *, Text Name, void *Manager)>;

namespace {

// LLVM names a pass after its type, so each of ours needs a type: its row in the table of passes.
constexpr unsigned MaxPasses = 12;
std::atomic<const char *> Names[MaxPasses];

template <typename Unit, unsigned Row> struct RustPass : PassInfoMixin<RustPass<Unit, Row>> {
  std::shared_ptr<void> Data;
  decltype(Run::Call) Call;

  explicit RustPass(Run Body) : Data(Body.own()), Call(Body.Call) {}
  static StringRef name() { return Names[Row].load(); }
  static bool isRequired() { return std::is_same_v<Unit, Module>; }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) { return forward(&F, AM); }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    return forward(&M, AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
  }
  PreservedAnalyses forward(void *IR, FunctionAnalysisManager &AM) {
    return Call(Data.get(), IR, &AM) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

template <typename Unit, unsigned Row = 0>
void addPass(PassManager<Unit> &Manager, unsigned Wanted, const char *Name, Run Body) {
  if constexpr (Row < MaxPasses) {
    if (Row != Wanted)
      return addPass<Unit, Row + 1>(Manager, Wanted, Name, Body);
    Names[Row] = Name;
    Manager.addPass(RustPass<Unit, Row>(Body));
  }
}

// Newer LLVMs pass the LTO phase after the level.
auto extender(Extend Body) {
  return [Data = Body.own(), Call = Body.Call](auto &Manager, OptimizationLevel Level, auto...) {
    Call(Data.get(), &Manager,
         Level.getSizeLevel() ? 3 + Level.getSizeLevel() : Level.getSpeedupLevel());
  };
}

template <typename Manager> void addParser(PassBuilder *Builder, Parse Body) {
  Builder->registerPipelineParsingCallback(
      [Data = Body.own(), Call = Body.Call](StringRef Name, Manager &Passes,
                                            ArrayRef<PassBuilder::PipelineElement>) {
        return Call(Data.get(), {Name.data(), Name.size()}, &Passes);
      });
}

} // namespace

extern "C" {

void devirt_add_module_pass(ModulePassManager *Manager, unsigned Row, const char *Name, Run Body) {
  addPass(*Manager, Row, Name, Body);
}

void devirt_add_function_pass(FunctionPassManager *Manager, unsigned Row, const char *Name,
                              Run Body) {
  addPass(*Manager, Row, Name, Body);
}

void devirt_add_function_pass_to_module(ModulePassManager *Manager, unsigned Row, const char *Name,
                                        Run Body) {
  FunctionPassManager Inner;
  addPass(Inner, Row, Name, Body);
  Manager->addPass(createModuleToFunctionPassAdaptor(std::move(Inner)));
}

// The adaptor updates the call graph after each function that changed.
void devirt_add_function_pass_to_cgscc(CGSCCPassManager *Manager, unsigned Row, const char *Name,
                                       Run Body) {
  FunctionPassManager Inner;
  addPass(Inner, Row, Name, Body);
  Manager->addPass(createCGSCCToFunctionPassAdaptor(std::move(Inner)));
}

void devirt_announce_pass(PassBuilder *Builder, const char *Name) {
  if (PassInstrumentationCallbacks *Callbacks = Builder->getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(Name, Name);
}

void devirt_parse_module(PassBuilder *B, Parse Body) { addParser<ModulePassManager>(B, Body); }
void devirt_parse_cgscc(PassBuilder *B, Parse Body) { addParser<CGSCCPassManager>(B, Body); }
void devirt_parse_function(PassBuilder *B, Parse Body) { addParser<FunctionPassManager>(B, Body); }

#define EXTENSION_POINT(Name, Register)                                                            \
  void devirt_at_##Name(PassBuilder *B, Extend Body) { B->Register(extender(Body)); }
EXTENSION_POINT(pipeline_start, registerPipelineStartEPCallback)
EXTENSION_POINT(early_simplification, registerPipelineEarlySimplificationEPCallback)
EXTENSION_POINT(cgscc_late, registerCGSCCOptimizerLateEPCallback)
EXTENSION_POINT(scalar_late, registerScalarOptimizerLateEPCallback)
EXTENSION_POINT(optimizer_early, registerOptimizerEarlyEPCallback)
EXTENSION_POINT(optimizer_last, registerOptimizerLastEPCallback)
EXTENSION_POINT(full_lto_early, registerFullLinkTimeOptimizationEarlyEPCallback)
EXTENSION_POINT(full_lto_last, registerFullLinkTimeOptimizationLastEPCallback)

bool devirt_run_pipeline(FunctionAnalysisManager *AM, Text Pipeline, Function *F) {
  FunctionPassManager Passes;
  if (errorToBool(PassBuilder().parsePassPipeline(Passes, Pipeline)))
    return false;
  Passes.run(*F, *AM);
  return true;
}
}
