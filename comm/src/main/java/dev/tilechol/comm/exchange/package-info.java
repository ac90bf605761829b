/** All-to-all and neighbourhood exchanges, direct or combined by Bruck's and Träff's methods. */
package dev.tilechol.comm.exchange;
