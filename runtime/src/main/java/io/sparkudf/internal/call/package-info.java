/** What a function is, and how one call of it runs on either path: set-up, cache and failures. */
package io.sparkudf.internal.call;
