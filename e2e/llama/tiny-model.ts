/** A one-layer model and a vision projector with random weights. They write nonsense, but a server runs them as any other. */
import { range } from "es-toolkit";
import { type Tensor, writeGguf } from "./gguf.ts";

const WIDTH = 32;
const [NORMAL, UNKNOWN, CONTROL, BYTE] = [1, 2, 3, 6];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** About one token a character, so the server counts several times what the studio estimates. */
const VOCABULARY: [token: string, kind: number][] = [
  ["<unk>", UNKNOWN],
  ["<s>", CONTROL],
  ["</s>", CONTROL],
  ...range(256).map((byte): [string, number] => [
    `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
    BYTE,
  ]),
  ...["▁", ...LETTERS].map((token): [string, number] => [token, NORMAL]),
];

const noise = (index: number) => (Math.sin(index * 12.9898 + 1) * 43758.5453) % 1;
const random = (name: string, ...shape: number[]): Tensor => ({
  name,
  shape,
  valueAt: (index) => noise(index) / 4,
});
const ones = (name: string): Tensor => ({ name, shape: [WIDTH], valueAt: () => 1 });

export function writeModel(path: string) {
  const isLetter = (index: number) => LETTERS.includes(VOCABULARY[Math.floor(index / WIDTH)][0]);
  const layer = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  writeGguf(
    path,
    {
      "general.architecture": ["text", "llama"],
      "llama.context_length": ["u32", 32_768],
      "llama.embedding_length": ["u32", WIDTH],
      "llama.feed_forward_length": ["u32", WIDTH],
      "llama.block_count": ["u32", 1],
      "llama.attention.head_count": ["u32", 1],
      "llama.attention.layer_norm_rms_epsilon": ["f32", 1e-5],
      "tokenizer.ggml.model": ["text", "llama"],
      "tokenizer.ggml.tokens": ["text", VOCABULARY.map(([token]) => token)],
      "tokenizer.ggml.token_type": ["i32", VOCABULARY.map(([, kind]) => kind)],
      "tokenizer.ggml.scores": ["f32", VOCABULARY.map(() => 0)],
    },
    [
      random("token_embd.weight", WIDTH, VOCABULARY.length),
      ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => ones(`${name}.weight`)),
      ...layer.map((name) => random(`blk.0.${name}.weight`, WIDTH, WIDTH)),
      // Only letters can win, so that a reply is valid text and runs to its length limit.
      {
        name: "output.weight",
        shape: [WIDTH, VOCABULARY.length],
        valueAt: (index) => (isLetter(index) ? noise(index) * 20 : 0),
      },
    ],
  );
}

/** In the layout of Gemma 3's. */
export function writeProjector(path: string) {
  const [edge, patch] = [64, 4];
  const layer = ["attn_q", "attn_k", "attn_v", "attn_out", "ffn_up", "ffn_down"];
  writeGguf(
    path,
    {
      "general.architecture": ["text", "clip"],
      "clip.projector_type": ["text", "gemma3"],
      "clip.has_vision_encoder": ["bool", true],
      "clip.use_gelu": ["bool", true],
      "clip.vision.image_size": ["u32", edge],
      "clip.vision.patch_size": ["u32", patch],
      "clip.vision.embedding_length": ["u32", WIDTH],
      "clip.vision.feed_forward_length": ["u32", WIDTH],
      "clip.vision.projection_dim": ["u32", WIDTH],
      "clip.vision.block_count": ["u32", 1],
      "clip.vision.attention.head_count": ["u32", 1],
      "clip.vision.attention.layer_norm_epsilon": ["f32", 1e-5],
      "clip.vision.image_mean": ["f32", [0.5, 0.5, 0.5]],
      "clip.vision.image_std": ["f32", [0.5, 0.5, 0.5]],
    },
    [
      random("v.patch_embd.weight", patch, patch, 3, WIDTH),
      random("v.position_embd.weight", WIDTH, (edge / patch) ** 2),
      ...["v.blk.0.ln1", "v.blk.0.ln2", "v.post_ln", "mm.soft_emb_norm"].map((name) =>
        ones(`${name}.weight`),
      ),
      ...layer.map((name) => random(`v.blk.0.${name}.weight`, WIDTH, WIDTH)),
      random("mm.input_projection.weight", WIDTH, WIDTH),
    ],
  );
}
