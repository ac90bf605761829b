/** What a run says about itself: its progress, and afterwards what bounded each of its phases. */
package dev.tilechol.instrumentation.api;
