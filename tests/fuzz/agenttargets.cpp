#include "tests/fuzz/agenttargets.h"

#include "app/agent/conversation/conversation.h"
#include "core/agent/agentreader.h"
#include "core/agent/shellledger.h"
#include "core/base/text.h"

namespace Podhatch {

namespace {

char outputByteAt(Agent::Number offset)
{
    return "ab\x1b[?1049h\n"[offset % 11];
}

// What Podhatch makes of an exec's output that comes in pieces of that size. Null if it did something that it must not.
QByteArray readInPieces(const QByteArray &input, qsizetype size)
{
    AgentReader reader;
    ShellLedger ledger;
    ledger.addInput("typed");
    QByteArray shown = "shown:";
    for (qsizetype at = 0; at < input.size(); at += size) {
        reader.add(input.mid(at, size));
        while (const std::optional<AgentReader::Message> message = reader.next()) {
            const auto *frame = std::get_if<Agent::Frame>(&*message);
            const auto *refusal = std::get_if<AgentReader::Unfit>(&*message);
            if (refusal && printable(refusal->reason) != refusal->reason)
                return {};
            if (frame && (frame->type == 0 || !ledger.take(*frame)))
                ledger.disconnect();
            while (ledger.hasOutput())
                shown += ledger.takeOutput();
            ledger.noteShown();
            shown += QByteArray::number(qsizetype(message->index())) + ledger.takeFrames(true);
        }
    }
    return ledger.waitingInput() <= 5 && ledger.status().value_or(0) >= 0 ? shown : QByteArray();
}

} // namespace

// Whatever is asked, the output that goes out is the shell's, at its true offset. A frame of type 0 stands for the
// shell.
bool agentSideHolds(const QByteArray &input)
{
    using namespace Agent;
    std::vector<char> ring(300);
    std::vector<char> out(Frame::largest);
    const auto conversation = std::make_unique<Conversation>(7, ring);
    Number written = 0;
    std::string_view rest(input.constData(), size_t(input.size()));
    while (const std::optional<Frame> frame = Frame::take(rest)) {
        const std::optional<Open> open = frame->as<Open>();
        if (open && !conversation->refusalOf(*open))
            conversation->attach(*open);
        if (!conversation->hasShell())
            continue;
        conversation->take(*frame);
        if (frame->type == 0) {
            const Number room = conversation->roomForOutput(Conversation::Holding::BeyondTheWindow);
            for (Number count = std::min<Number>(room, frame->bytes.size() * 16); count > 0; --count) {
                const char byte = outputByteAt(written++);
                conversation->addOutput({&byte, 1});
            }
            conversation->noteInputTaken(conversation->input().size() / 2);
        }
        while (const size_t size = conversation->writeFrame(out.data(), "/")) {
            std::string_view bytes(out.data(), size);
            const std::optional<Frame> answer = Frame::take(bytes);
            if (!answer || !bytes.empty())
                return false;
            const std::optional<Output> output = answer->as<Output>();
            for (size_t index = 0; output && index < answer->bytes.size(); ++index) {
                if (output->offset + index >= written || answer->bytes[index] != outputByteAt(output->offset + index))
                    return false;
            }
        }
    }
    return conversation->input().size() <= inputWindow;
}

QByteArrayList agentSideSamples()
{
    using namespace Agent;
    const QByteArray shellWrites = QByteArray::fromHex("00000c00") + "twelve bytes";
    return {agentFrame(Open{1, 5, 1, 1, 1, 7, 0, 0, 24, 80, 60}, "/tmp") + agentFrame(Input{0}, "ls\r") + shellWrites
            + agentFrame(Seen{100}) + shellWrites + agentFrame(Ping()) + agentFrame(Open{1, 5, 2, 0, 0, 7, 150, 100})
            + agentFrame(Seen{380}) + shellWrites + agentFrame(Open{1, 6, 1, 0, 1, 7}) + agentFrame(End())};
}

// It comes to the same however the bytes are cut up.
bool podhatchSideHolds(const QByteArray &input)
{
    const QByteArray whole = readInPieces(input, std::max<qsizetype>(input.size(), 1));
    return !whole.isNull() && readInPieces(input, 7) == whole;
}

QByteArrayList podhatchSideSamples()
{
    using namespace Agent;
    return {"send x86_64\nin /tmp/.podhatch-0\n" + agentFrame(Attached{1, 7, 0, 3, 10, 4, 20, 5})
                + agentFrame(Output{10, 4, 0}, "a\x1b[6n\x1b]11;?\a") + agentFrame(Progress{5, 1}, "/srv")
                + QByteArray(4, '\0') + agentFrame(Attached{1, 7, 0, 6, 30, 8, 30, 0}) + agentFrame(Exited{3}),
            "no tool sha256sum\n", "gone\n"};
}

} // namespace Podhatch
