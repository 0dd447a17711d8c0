// Writes a statement many times. __COUNTER__ tells the copies apart.
#pragma once

#define TIMES_4(X) X() X() X() X()
#define TIMES_16(X) TIMES_4(X) TIMES_4(X) TIMES_4(X) TIMES_4(X)
#define TIMES_32(X) TIMES_16(X) TIMES_16(X)
#define TIMES_64(X) TIMES_32(X) TIMES_32(X)
#define TIMES_256(X) TIMES_64(X) TIMES_64(X) TIMES_64(X) TIMES_64(X)
#define TIMES_1024(X) TIMES_256(X) TIMES_256(X) TIMES_256(X) TIMES_256(X)
