/** Chat templates with the rules that Mistral's, Qwen's and Gemma's enforce. */
const refuse = (when: string, words: string) =>
  `{% if ${when} %}{{ raise_exception('${words}') }}{% endif %}`;

const template = (...rules: string[]) =>
  "{% set skipped = 1 if messages[0].role == 'system' else 0 %}" +
  `{% for message in messages %}${rules.join("")}[{{ message.role }}]{{ message.content }}[end]{% endfor %}` +
  "{% if add_generation_prompt %}[assistant]{% endif %}";

const SYSTEM_FIRST = refuse(
  "message.role == 'system' and not loop.first",
  "A system message must come first",
);
const NO_SYSTEM = refuse("message.role == 'system'", "System role not supported");
const BY_TURNS = refuse(
  "loop.index0 >= skipped and message.role != ('user' if (loop.index0 - skipped) % 2 == 0 else 'assistant')",
  "Conversation roles must alternate",
);

export const TEMPLATES = {
  "roles by turns": template(BY_TURNS),
  "system first": template(SYSTEM_FIRST),
  "no system role": template(NO_SYSTEM, BY_TURNS),
};
