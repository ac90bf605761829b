/**
 * Does once, in the build, what each JVM would do at each start. javac leaves lambdas, pattern
 * switches and the methods of records to be generated at their first use, out of method handles.
 * That is slow, and so are the handles until C2 has compiled them, and every rank pays anew. Here
 * they become plain bytecode, which the start-up cache can hold.
 */
package dev.tilechol.prelink;
