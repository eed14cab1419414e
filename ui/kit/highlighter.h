#pragma once

#include <QString>

#include <memory>

class QTextDocument;

namespace Podhatch {

// Colours a document: with KSyntaxHighlighting where the build has it, and else with rules for YAML and JSON.
class Highlighter
{
public:
    static std::unique_ptr<Highlighter> create(QTextDocument *document, const QString &fileName);
    static QString engine();

    virtual ~Highlighter() = default;
    virtual QString language() const = 0; // Empty for plain text.
    virtual void followPalette() = 0;
};

} // namespace Podhatch
