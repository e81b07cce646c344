/**
 * Turns the model into the Python module. {@code PythonFunctionWriter} writes one function, with
 * its {@code Docstring}, and {@code PythonModuleWriter} joins them with the shared code in this
 * package's resources. {@code PythonNames} and {@code PythonTypes} spell names and types.
 */
package io.sparkudf.processor.python;
