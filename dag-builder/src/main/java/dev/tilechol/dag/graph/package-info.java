/** How a parameterized task graph is stated: its tasks, edges, flows and bodies. */
package dev.tilechol.dag.graph;
