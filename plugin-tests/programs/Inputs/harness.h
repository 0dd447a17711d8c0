// What the programs that are run share. No optimizer sees the definitions, in harness.c.
#ifndef HARNESS_H
#define HARNESS_H

#ifdef __cplusplus
extern "C" {
#endif

extern const int rounds;

/// Lets an object escape.
void publish(const void *object);
/// Returns its argument, of which the optimizer then knows nothing.
void *obscure(const void *object);

void reset_meter(void);
void expect_equal(const char *what, long actual, long expected);
void expect_no_dispatch(const char *what);

#ifdef __cplusplus
}

template <class T> T *hide(T *object) { return static_cast<T *>(obscure(object)); }
#endif

#define NOINLINE __attribute__((noinline))

/// Adds up an expression for each `i` of a loop, which makes the calls in it worth a guard.
#define SUM(...)                                                                                   \
  __extension__({                                                                                  \
    long sum = 0;                                                                                  \
    for (int i = 0; i < rounds; ++i)                                                               \
      sum += (__VA_ARGS__);                                                                        \
    sum;                                                                                           \
  })

/// Ends the program unless `call`, made in a loop, gives `term` each time.
#define EXPECT_EACH(call, term) expect_equal(#call, SUM(call), SUM(term))

/// Fails the program unless `loop` adds up `term`, and does so without dynamic dispatch.
#define EXPECT_DIRECT(loop, term)                                                                  \
  (reset_meter(), expect_equal(#loop, loop, SUM(term)), expect_no_dispatch(#loop))

#endif
