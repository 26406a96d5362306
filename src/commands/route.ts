import { joinBlocks } from '../bridge/outbox/plan.ts';
import { BAD_ARGUMENT, type Command } from './command.ts';
import { phrases } from './phrases.ts';
import { reasons } from './route-phrases.ts';

export const routeCommand: Command = {
  name: 'route',
  aliases: ['路由'],
  usage: { en: 'text', zh: '文字' },
  summary: { en: 'explains where a message would go', zh: '解释一条消息会去哪个项目' },
  async run({ bridge, argument, language }) {
    const say = phrases[language];
    if (!argument) return BAD_ARGUMENT;
    const { verdict, policy, scores } = await bridge.router.explain(argument);
    if (scores.length === 0) return { text: say.noProjectsToRoute };
    const lines = scores.map(({ name, score, sharedWords }) =>
      `- **${name}** ${score.toFixed(2)} ${sharedWords.join(', ')}`.trim(),
    );
    return {
      text: joinBlocks(
        say.routing[verdict.kind],
        lines.join('\n'),
        say.thresholds(reasons[language][verdict.reason], policy.enter, policy.margin),
      ),
    };
  },
};
