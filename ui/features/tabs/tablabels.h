#pragma once

#include "ui/features/tabs/tabstrip.h"

// How a tool's tab is labelled, from what the tool says about itself as ui/commands/desk.h describes.
namespace Podhatch {

class Workspace;

void setIconOfTab(QWidget &tool, const char *iconName);
QByteArray iconNameOfTab(const QWidget &tool);
QIcon iconOfTab(const QWidget &tool); // A dead connection and unsaved text have icons of their own.

QString stateOfTab(const QWidget &tool);  // "Not connected". Empty if there is nothing to say.
QString spokenTitle(const QWidget &tool); // Its whole title, and that state.

QList<TabStrip::Label> labelsOf(const QList<const QWidget *> &tools, const QWidget *current,
                                const Workspace &workspace);

} // namespace Podhatch
