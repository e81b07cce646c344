package io.sparkudf.processor.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A method's documentation, as it can stand anywhere: its links are plain code, since their targets
 * may not resolve beside the helper.
 *
 * @param parameters the text of each {@code @param}, by name
 * @param tags the other block tags that hold for the helper too, whole
 */
public record Javadoc(String description, Map<String, String> parameters, List<String> tags) {
  private static final int MAX_PLAIN_LENGTH = 4_000;
  private static final Pattern BLOCK_TAG = Pattern.compile("(?m)^[ \\t]*(?=@[a-z]+(?:\\s|$))");
  private static final Pattern PARAM = Pattern.compile("(?s)@param\\s+(\\S+)\\s*(.*)");
  private static final Pattern LINK =
      Pattern.compile("\\{@(?:link|linkplain|value)\\s+#?([^{}]*)}");
  private static final Pattern CODE_OR_MARKUP =
      Pattern.compile("\\{@\\w+\\s*((?:[^{}]++|\\{[^{}]*+})*+)}|</?[a-zA-Z][^<>]*>");

  public static Javadoc parse(@Nullable String comment, boolean deprecated) {
    String text =
        comment == null ? "" : comment.replace("{@inheritDoc}", "").replaceAll("(?m)^ ", "");
    String[] blocks = BLOCK_TAG.split("\n" + LINK.matcher(text).replaceAll("{@code $1}"), -1);
    Map<String, String> parameters = new LinkedHashMap<>();
    List<String> tags = new ArrayList<>();
    for (String block : Arrays.asList(blocks).subList(1, blocks.length)) {
      Matcher param = PARAM.matcher(block.strip());
      if (param.matches()) {
        parameters.put(param.group(1), param.group(2));
      } else if (block.matches("(?s)@(return|since|deprecated)\\b.*")) {
        tags.add(block.strip());
      }
    }
    if (deprecated && tags.stream().noneMatch(tag -> tag.startsWith("@deprecated"))) {
      tags.add("@deprecated as its method is");
    }
    return new Javadoc(blocks[0].strip(), parameters, tags);
  }

  /** Returns this with the parameters of another, such as a constructor's, added. */
  public Javadoc plusParametersOf(Javadoc other) {
    Map<String, String> all = new LinkedHashMap<>(other.parameters);
    all.putAll(parameters);
    return new Javadoc(description, all, tags);
  }

  /** Returns the description on one line, without markup, for {@code DESCRIBE FUNCTION}. */
  public String plainText() {
    String text =
        CODE_OR_MARKUP
            .matcher(description)
            .replaceAll(match -> match.group(1) == null ? "" : "$1")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&#64;", "@")
            .replace("&amp;", "&")
            .replaceAll("\\s+", " ")
            .strip();
    return text.length() <= MAX_PLAIN_LENGTH ? text : text.substring(0, MAX_PLAIN_LENGTH) + "...";
  }
}
