#pragma once

#include <QByteArrayList>
#include <QStringDecoder>

#include <deque>

namespace Podhatch {

// Makes a program's output safe for libvterm, which mis-decodes a character split between two writes,
// and can crash or hang on C1 codes, on too many parameters, on huge ones and on endless strings.
// Only whole characters and whole sequences come out, so the Screen can put its own between them.
class OutputFilter
{
public:
    // What libvterm lacks or gets wrong, and the Screen must do at one exact place in the output.
    // That place holds `asideMarker`, a byte that the filter otherwise drops.
    struct Aside
    {
        enum class Kind { Mark, WideCharacter, Faint, NotFaint, SaveCursor, RestoreCursor, SoftReset, ClearScrollback };

        Kind kind;
        char32_t code = 0;
    };
    static constexpr char asideMarker = '\0';

    QByteArray filter(QByteArrayView output);
    Aside takeAside(); // Once for each marker, in their order.

    // Each operating system command, without its framing. libvterm's versions differ in them.
    QByteArrayList takeCommands() { return std::exchange(m_commands, {}); }
    bool hasOtherCharacterSet() const { return m_sets.first != 'B' || m_sets.isShifted; }

private:
    enum class State { Text, Escape, Parameters, String };

    // libvterm does not save these with the cursor.
    struct CharacterSets
    {
        bool operator==(const CharacterSets &) const = default;

        char first = 'B';
        char second = 'B';
        bool isShifted = false;
    };

    void followCharacterSets(QByteArray &safe);
    void setAside(Aside aside, QByteArray &safe);
    void setFaint(bool isFaint, QByteArray &safe);
    const char *takeCharacter(const char *at, QByteArray &safe);
    void take(char byte, QByteArray &safe);
    void takeParameter(char byte, QByteArray &safe);
    void endSequence(QByteArray &safe);

    QStringDecoder m_decoder{QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom};
    State m_state = State::Text;
    QByteArray m_sequence;
    QByteArrayList m_commands;
    std::deque<Aside> m_asides;
    bool m_isFaint = false;
    bool m_savedFaint = false;
    CharacterSets m_sets;
    CharacterSets m_savedSets;
    int m_parameters = 0;
    int m_digits = 0;
    char m_repeatable = '\0'; // The last character, if it is ASCII.
};

} // namespace Podhatch
