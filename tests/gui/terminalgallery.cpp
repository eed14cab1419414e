#include "tests/gui/photographer.h"
#include "ui/features/shell/shellpane.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Faint text and emoji, and the same lines after a split has made them reflow.
class TerminalGallery : public Photographer
{
    Q_OBJECT

private slots:
    void text()
    {
        open({{}, {}, false, u"gnu"_s});
        Screen &screen = m_user->see<ShellPane>("shellPane")->screen();
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        QByteArray sample = "\r\x1b[Kplain \x1b[2mfaint\x1b[m";
        for (int colour = 31; colour < 37; ++colour)
            sample += " \x1b[" + QByteArray::number(colour) + "mcolour \x1b[2mfaint\x1b[m";
        sample += " \x1b[7mreverse \x1b[2mfaint\x1b[m\r\n"
                  "|👨\u200d👩\u200d👧|👍🏽|🧑🏿\u200d⚕\ufe0f|🇳🇴🇧🇷|"
                  "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f|"
                  "❤\ufe0f |❤\ufe0f|❤|1\ufe0f\u20e3 |🏳\ufe0f\u200d🌈|🥰|✅|⚠\ufe0f "
                  "warning|🐱\u200d🚗|e\u0301|\r\n\x1b[44;97m"
                + QByteArray("A line that is longer than half the window. ").repeated(3) + "\x1b[K\x1b[m\r\n";
        screen.feed(sample);
        screen.type(u"\r"_s);
        shoot("terminal-text", "terminal");
        User::press(u"ctrl+shift+r"_s);
        shoot("terminal-reflowed", "terminal", 1000);
    }
};

const Suite<TerminalGallery> terminalGallery;

} // namespace Podhatch

#include "terminalgallery.moc"
