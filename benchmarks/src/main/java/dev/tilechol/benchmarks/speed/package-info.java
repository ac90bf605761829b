/** The speed of the kernels and of whole factorizations, against OpenBLAS, EJML and hmat-oss. */
package dev.tilechol.benchmarks.speed;
