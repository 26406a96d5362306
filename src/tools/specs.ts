import * as z from 'zod';
import { describeError } from '../base/errors.ts';
import type { ToolSpec } from '../models/model.ts';
import type { Tool } from './tool.ts';

/** Infers the type of the arguments from `parameters`. */
export function defineTool<Args>(tool: Tool<Args>): Tool {
  return tool;
}

/** The schema is kept on the tool, so a tool that outlives the turn is converted once. */
export function specOf(tool: Tool): ToolSpec {
  tool.jsonSchema ??= compactSchema(tool.parameters);
  return { name: tool.name, description: tool.description, parameters: tool.jsonSchema };
}

/** Without the bounds that zod adds to every integer: they cost bytes in each request and tell the model nothing. */
export function compactSchema(parameters: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(parameters, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
    },
  });
  return schema;
}

export function parseArguments(tool: Tool, json: string): unknown {
  let given: unknown;
  try {
    given = JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw new Error(`The arguments of ${tool.name} are not valid JSON: ${describeError(error)}`);
  }
  const parsed = tool.parameters.safeParse(given);
  if (parsed.success) return parsed.data;
  // Many models send null for an optional argument that they mean to leave out.
  const withoutNulls = tool.parameters.safeParse(
    given instanceof Object ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given,
  );
  if (withoutNulls.success) return withoutNulls.data;
  throw new Error(`Bad arguments for ${tool.name}:\n${z.prettifyError(parsed.error)}`);
}
