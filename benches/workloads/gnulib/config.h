// What gnulib's containers expect from a configure script.
#pragma once

#include <stdbool.h>

#define HAVE_STDINT_H 1

#define _GL_INLINE static inline
#define _GL_INLINE_HEADER_BEGIN
#define _GL_INLINE_HEADER_END

#define _GL_ATTRIBUTE_CONST __attribute__((const))
#define _GL_ATTRIBUTE_PURE __attribute__((pure))
#define _GL_ATTRIBUTE_MALLOC __attribute__((malloc))
#define _GL_ATTRIBUTE_RETURNS_NONNULL __attribute__((returns_nonnull))
#define _GL_ATTRIBUTE_DEALLOC(function, argument)
#define _GL_ATTRIBUTE_DEPRECATED
#define _GL_ATTRIBUTE_MAYBE_UNUSED
#define _GL_ATTRIBUTE_NODISCARD
