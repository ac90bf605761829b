/** What a rank sees of its job: channels of active messages, collectives and failures. */
package dev.tilechol.comm.endpoint;
