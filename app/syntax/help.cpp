#include "app/syntax/help.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype helpWidth = 80;
constexpr qsizetype meaningColumn = 30;

QString synopsisOf(const ProgramSyntax &program)
{
    const QString operands = program.commands.isEmpty() ? QString() : u" COMMAND [ARGUMENT...]"_s;
    return QString::fromUtf8(program.name) + " [FLAG...]"_L1 + operands;
}

QList<Term> termsOf(const QList<Flag> &flags)
{
    QList<Term> terms;
    for (const Flag &flag : flags) {
        if (!flag.help.isEmpty())
            terms.append({QString::fromUtf8(flag.synopsis), flag.help});
    }
    return terms;
}

QList<Term> termsOf(const CommandSyntax &command)
{
    QList<Term> terms;
    for (const Usage &usage : command.usages)
        terms.append({QString::fromUtf8(command.name + ' ' + usage.synopsis).trimmed(), usage.summary});
    return terms;
}

QStringList examplesOf(const ProgramSyntax &program, const CommandSyntax &command)
{
    QStringList lines;
    for (const QByteArray &example : command.examples)
        lines.append(QString::fromUtf8(program.name + ' ' + example));
    return lines;
}

// Plain text

QString wrapped(const QString &paragraph, qsizetype indent)
{
    QStringList lines{QString()};
    for (const QString &word : paragraph.split(u' ')) {
        if (lines.last().isEmpty())
            lines.last() = word;
        else if (indent + lines.last().size() + 1 + word.size() > helpWidth)
            lines.append(word);
        else
            lines.last() += u' ' + word;
    }
    return lines.join(u'\n' + QString(indent, u' ')) + u'\n';
}

QString plainParagraphs(const QString &text)
{
    QString result;
    for (const QString &paragraph : text.split(u'\n', Qt::SkipEmptyParts))
        result += u'\n' + wrapped(paragraph, 0);
    return result;
}

QString plainTerms(const QString &heading, const QList<Term> &terms)
{
    QString result = terms.isEmpty() ? QString() : u'\n' + heading + u'\n';
    for (const Term &term : terms) {
        const QString name = "  "_L1 + term.name;
        const bool fits = name.size() + 2 <= meaningColumn;
        result += fits ? name.leftJustified(meaningColumn) : name + u'\n' + QString(meaningColumn, u' ');
        result += wrapped(term.meaning, meaningColumn);
    }
    return result;
}

QString programHelp(const ProgramSyntax &program)
{
    QList<Term> commands;
    for (const CommandSyntax &command : program.commands)
        commands += termsOf(command);
    QString text = Tr::tr("Usage: %1\n").arg(synopsisOf(program)) + plainParagraphs(program.description)
                 + plainTerms(Tr::tr("Commands:"), commands) + plainTerms(Tr::tr("Flags:"), termsOf(program.flags));
    if (!commands.isEmpty())
        text += plainParagraphs(
            Tr::tr("For the flags of a command, run %1 COMMAND --help.").arg(QLatin1String(program.name)));
    return text;
}

QString commandHelp(const ProgramSyntax &program, const CommandSyntax &command)
{
    const QString name = QString::fromUtf8(program.name);
    QString text = plainTerms(Tr::tr("Usage: %1 [FLAG...]").arg(name), termsOf(command)).mid(1)
                 + plainParagraphs(command.description) + plainTerms(Tr::tr("Flags:"), termsOf(command.flags));
    if (!command.examples.isEmpty())
        text += u"\n%1\n  %2\n"_s.arg(Tr::tr("Examples:"), examplesOf(program, command).join("\n  "_L1));
    return text + plainParagraphs(Tr::tr("For the flags that every command takes, run %1 --help.").arg(name));
}

// Roff

// The \& keeps a line that starts with a full stop from being read as a request.
QString roffLine(QString text)
{
    return "\\&"_L1 + text.replace(u'\\', "\\e"_L1).replace(u'-', "\\-"_L1).replace(u'\'', "\\(aq"_L1) + u'\n';
}

QString roffParagraphs(const QString &text)
{
    QString result;
    for (const QString &paragraph : text.split(u'\n', Qt::SkipEmptyParts))
        result += ".PP\n"_L1 + roffLine(paragraph);
    return result;
}

QString roffTerms(const QList<Term> &terms)
{
    QString result;
    for (const Term &term : terms)
        result += ".TP\n.B "_L1 + roffLine(term.name) + roffLine(term.meaning);
    return result;
}

QString roffExamples(const QStringList &examples)
{
    QString lines;
    for (const QString &example : examples)
        lines += roffLine(example);
    return examples.isEmpty() ? QString() : ".PP\n.EX\n"_L1 + lines + ".EE\n"_L1;
}

} // namespace

QByteArray helpText(const ProgramSyntax &program, const CommandSyntax *command)
{
    return (command ? commandHelp(program, *command) : programHelp(program)).toUtf8();
}

QByteArray manPage(const ProgramSyntax &program)
{
    const QString name = QString::fromUtf8(program.name);
    // Without hyphenation, a flag is never split between two lines.
    QString page = u".TH %1 1 \"\" \"Podhatch %2\" \"User Commands\"\n.nh\n.ad l\n"_s.arg(
        name.toUpper(), QLatin1String(PODHATCH_VERSION));
    page += ".SH NAME\n"_L1 + roffLine(name + " - "_L1 + program.purpose);
    page += ".SH SYNOPSIS\n"_L1 + roffLine(synopsisOf(program));
    page += ".SH DESCRIPTION\n"_L1 + roffParagraphs(program.description);
    page += ".SH OPTIONS\n"_L1 + roffTerms(termsOf(program.flags));
    if (!program.commands.isEmpty())
        page += ".SH COMMANDS\n"_L1;
    for (const CommandSyntax &command : program.commands) {
        page += ".SS "_L1 + roffLine(QString::fromUtf8(command.name)) + roffTerms(termsOf(command))
              + roffParagraphs(command.description) + roffTerms(termsOf(command.flags))
              + roffExamples(examplesOf(program, command));
    }
    for (const ProgramSyntax::Section &section : program.sections)
        page += ".SH "_L1 + section.title.toUpper() + u'\n' + roffParagraphs(section.text) + roffTerms(section.terms);
    return page.toUtf8();
}

} // namespace Podhatch
