/**
 * What generated code calls. Nothing in this package or below it is for users, and all of it may
 * change in any release.
 */
package io.sparkudf.internal;
