#include "app/cli/invocation/askhops.h"

#include "app/cli/output/console.h"
#include "core/hops/programs/hopquestions.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

void askForHops(QObject *context)
{
    if (!Console::hasTerminal())
        return;
    HopQuestions &questions = HopQuestions::instance();
    QObject::connect(&questions, &HopQuestions::asked, context, [&questions](const HopQuestion &question) {
        using Kind = HopQuestion::Kind;
        if (question.kind == Kind::Request) {
            Console::note(question.text);
            return;
        }
        const QString choices =
            question.kind == Kind::Confirmation && !question.text.contains("(yes/no"_L1) ? u" (yes/no)"_s : QString();
        const std::optional<QString> answer =
            Console::askAtTerminal(question.text + choices + u' ', question.kind == Kind::Secret);
        // In place of "yes", ssh also takes the fingerprint that the user expects, and compares it.
        if (answer && (question.kind == Kind::Secret || *answer == "yes"_L1 || answer->startsWith("SHA256:"_L1)))
            emit questions.answered(question.id, *answer);
        else
            emit questions.declined(question.id);
    });
}

} // namespace Podhatch
