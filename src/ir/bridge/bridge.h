// The bridge exposes what LLVM's C API lacks. It forwards and decides nothing.
//
// A C API handle is the address of the C++ object, so these functions take LLVM's own types.
// mod.rs declares them for Rust.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

/// Borrowed text, which need not end in a NUL.
struct Text {
  const char *Data;
  size_t Size;
  operator llvm::StringRef() const { return {Data, Size}; }
};
