/**
 * Users' files as bytes, text and numbers; the Matrix Market and NumPy formats; and output that is
 * written whole or not at all.
 */
package dev.tilechol.inputs.files;
