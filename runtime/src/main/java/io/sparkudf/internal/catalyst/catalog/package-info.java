/**
 * The hook by which a session's catalog makes calls of the classes that {@code CREATE FUNCTION}
 * names.
 */
package io.sparkudf.internal.catalyst.catalog;
