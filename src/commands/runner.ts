import type { Language } from '../base/language.ts';
import { isAdmin } from '../bridge/access.ts';
import type { Reply } from '../bridge/menus.ts';
import type { CommandRunner } from '../bridge/pipeline/interceptor.ts';
import { BAD_ARGUMENT, type Command, type Outcome } from './command.ts';
import { usageLine } from './help.ts';
import { parseCommand } from './parse.ts';
import { phrases } from './phrases.ts';
import type { Services } from './services.ts';
import { commands } from './table.ts';

export function createCommandRunner(services: Services): CommandRunner {
  return {
    recognizes: (text) => parseCommand(text, commands).kind !== 'text',

    run(line, caller) {
      const say = phrases[caller.language];
      const parsed = parseCommand(line, commands);
      if (parsed.kind === 'text') throw new Error(`Not a command: ${line}`);
      const { command } = parsed;
      const admin = isAdmin(services.bridge.access.roleOfChat(caller.contact));
      if (!admin && !command.forGuests) return { text: say.notForGuests };
      if (parsed.kind === 'near-miss') return { text: say.didYouMean(command.name) };

      const toReply = (outcome: Outcome): Reply =>
        outcome === BAD_ARGUMENT ? usage(command, caller.language) : outcome;
      if (parsed.argument && !command.usage) return toReply(BAD_ARGUMENT);
      const outcome = command.run({ ...services, ...caller, argument: parsed.argument, admin });
      return outcome instanceof Promise ? outcome.then(toReply) : toReply(outcome);
    },
  };
}

function usage(command: Command, language: Language): Reply {
  return { text: phrases[language].usage(usageLine(command, language)) };
}
